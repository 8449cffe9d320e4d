import { choice } from './choice.js';
import { at, data, labelOf, prefixOf, readableFiles } from './data.js';
import { element, fill, focusOn, withAttributes } from './dom.js';
import { fileView } from './file-view.js';
import { follow, go, here } from './place.js';
import { sessionView } from './session-view.js';

const MOST_SUGGESTIONS = 40;

/** The pane in which one picks an agent, a start folder and a file, and reads what the model gets. */
export function reader(): HTMLElement {
  const names = data.agents.map(({ name }) => name);
  const agents = choice('Agent', names, (agent) => go({ agent }));
  const [folders, file] = [folderPicker(), filePicker()];
  const content = element('div.content');
  follow((place) => {
    agents.show(place.agent);
    folders.selectedIndex = data.folders.indexOf(place.start);
    file.input.value = place.read;
    const hadFocus = content.contains(document.activeElement);
    const notices = place.notices.map((notice) => element('p.note.warning', notice));
    fill(content, notices, place.file ? fileView(place) : sessionView(place));
    if (hadFocus) focusOn(content);
    content.scrollTop = 0;
    requestAnimationFrame(() => content.querySelector('.marked')?.scrollIntoView({ block: 'center' }));
  });
  const controls = element(
    'div.controls',
    agents.node,
    element(
      'div.fields',
      element('label.field', element('span', 'starts in'), folders),
      element('label.field', element('span', 'and reads'), file.input, file.suggestions),
    ),
  );
  return withAttributes(element('section.pane.reader', controls, content), { 'aria-label': 'What the model gets' });
}

function folderPicker(): HTMLSelectElement {
  const select = element(
    'select',
    data.folders.map((folder) => element('option', labelOf(folder))),
  );
  select.addEventListener('change', () => {
    const start = at(data.folders, select.selectedIndex);
    const { read } = here();
    go({ start, read: read.startsWith(prefixOf(start)) ? read : '' });
  });
  return select;
}

function filePicker(): { input: HTMLInputElement; suggestions: HTMLDataListElement } {
  const suggestions = withAttributes(element('datalist'), { id: 'files' });
  const attributes = { list: 'files', placeholder: 'no file yet', spellcheck: false, autocomplete: 'off' };
  const input = withAttributes(element('input'), attributes);
  const suggest = (): void => {
    const [prefix, typed] = [prefixOf(here().start), input.value.trim().toLowerCase()];
    const options: HTMLOptionElement[] = [];
    for (const path of readableFiles().keys()) {
      if (path.endsWith('/') || !path.startsWith(prefix) || !path.toLowerCase().includes(typed)) continue;
      if (options.push(new Option(undefined, path)) === MOST_SUGGESTIONS) break;
    }
    fill(suggestions, options);
  };
  input.addEventListener('focus', suggest);
  input.addEventListener('input', suggest);
  input.addEventListener('change', () => go({ read: pathFor(input.value.trim()) }));
  return { input, suggestions };
}

/** People also type a path from the start folder, with backslashes, or with a leading "./". */
function pathFor(typed: string): string {
  const plain = typed.replaceAll('\\', '/').replace(/^\.\/(?=.)/, '');
  const prefix = prefixOf(here().start);
  const spellings = typed === '' ? [] : [typed, plain, `${plain}/`, prefix + plain];
  return spellings.find((path) => path.startsWith(prefix) && readableFiles().has(path)) ?? typed;
}
