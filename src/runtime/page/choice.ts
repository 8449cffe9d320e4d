import { type Child, element, withAttributes } from './dom.js';

export interface Choice {
  node: HTMLElement;
  show(index: number): void;
}

/** A row of radio buttons, which bring their own keyboard handling. */
export function choice(label: string, options: readonly Child[], onChoose: (index: number) => void): Choice {
  const inputs = options.map((_, index) => {
    const input = withAttributes(element('input'), { type: 'radio', name: label });
    input.addEventListener('click', () => onChoose(index));
    return input;
  });
  const labels = options.map((option, index) => element('label', inputs[index], element('span', option)));
  return {
    node: withAttributes(element('div.choice', labels), { role: 'radiogroup', 'aria-label': label }),
    show(chosen): void {
      for (const [index, input] of inputs.entries()) input.checked = index === chosen;
    },
  };
}
