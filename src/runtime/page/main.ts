import { set, settingOf } from './place.js';
import './styles/base.css';
import './styles/map.css';
import './styles/reader.css';
import { counted, formatNumber } from '../../text/words.js';
import { choice } from './choice.js';
import { costMap } from './cost-map.js';
import { data } from './data.js';
import { button, element, fill, withAttributes } from './dom.js';
import { findingList } from './findings.js';
import { overview } from './overview.js';
import { reader } from './reader.js';
import { searchResults } from './search.js';

const search = withAttributes(element('input.search'), {
  type: 'search',
  placeholder: 'Search text, files and findings   /',
  'aria-label': 'Search',
  spellcheck: false,
});

/** The cost map or the findings, and in place of either the results of a search. */
function browser(): HTMLElement {
  const views = [costMap(), findingList()];
  const content = element('div.content');
  let chosen = Number(settingOf('tab') === 'findings');
  const draw = (): void => {
    const query = search.value.trim();
    tabs.show(query ? -1 : chosen);
    fill(content, query ? searchResults(query) : views[chosen]);
    content.scrollTop = 0;
  };
  const tabs = choice('View', ['Cost map', `Findings ${formatNumber(data.findings.length)}`], (index) => {
    chosen = index;
    set('tab', index === 1 ? 'findings' : '');
    search.value = '';
    draw();
  });
  search.addEventListener('input', draw);
  search.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && search.value.trim()) content.querySelector<HTMLElement>('.result')?.click();
  });
  draw();
  const pane = element('section.pane.browser', element('div.controls', tabs.node, search), content);
  return withAttributes(pane, { 'aria-label': 'The repository' });
}

function header(): HTMLElement {
  const { files, errors, warnings, hints } = data.summary;
  const switchTheme = (): void => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    dataset.theme = isDark ? 'light' : 'dark';
    set('theme', dataset.theme);
  };
  return element(
    'header',
    element('h1', data.name),
    element(
      'p.facts',
      element('span', `${counted(files, 'instruction file')} in ${counted(data.folders.length, 'folder')}`),
      errors > 0 && element('span.level.error', counted(errors, 'error')),
      warnings > 0 && element('span.level.warning', counted(warnings, 'warning')),
      hints > 0 && element('span', counted(hints, 'hint')),
    ),
    element('span.faint.maker', 'agentbrief map'),
    withAttributes(button('theme', switchTheme), { 'aria-label': 'Switch between light and dark' }),
  );
}

if (settingOf('theme')) document.documentElement.dataset.theme = settingOf('theme');
document.title = `${data.name} · agentbrief map`;
document.body.style.setProperty('--agents', String(data.agents.length));
const readerPane = reader();
document.body.append(header(), overview(), element('main', browser(), readerPane));

addEventListener('keydown', (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type !== 'radio';
  if (event.key !== '/' || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.select();
});
// In a narrow window the reader is below the map. The arrow keys also click, and must not lead away from it.
addEventListener('click', ({ isTrusted, target }) => {
  const isChoosing = isTrusted && target instanceof Element && target.closest('.cost, .card, .result');
  if (isChoosing && readerPane.offsetLeft < innerWidth / 4) readerPane.scrollIntoView();
});
