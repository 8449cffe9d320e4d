import type { Span } from './lines.js';

/** An absolute path into one person's home folder. */
export interface PrivatePath extends Span {
  /** The home folder as written, as in "/Users/kim". The path starts with it. */
  home: string;
}

// It may follow "file://", but not a host name, a variable or another folder.
const HOME_PATH =
  /(?:(?<=file:\/\/)|(?<![\w./\\~}>)\]*@%-]))((?:\/mnt\/[a-z]|\/[a-z](?=\/Users)|\/var(?=\/home))?\/(?:Users|home)\/|\/?[A-Za-z]:(?:\\{1,2}|\/)[Uu]sers(?:\\{1,2}|\/))([\p{L}\p{N}](?:[\p{L}\p{N}._-]{0,38}[\p{L}\p{N}])?(?: \p{Lu}\p{L}{1,20}(?=\\))?)(?:[\\/][^\s`"'<>|()[\],;，。]{0,500}|(?=\.?(?:[\s`"'),;]|$)))/gu;

const STAND_IN =
  /^(?:(?:your|my|some|the|a|other|current|local|test|dev|app|example)[-_.]?)?(?:user(?:[-_]?name)?|name|login|account)\d?$|[-_]user$|^(?:usr|you|me|someone|example|foo|bar|test|demo|dev|developer|x+|.|用户名?|ユーザー名?)$/i;
// The same on every machine: accounts of containers, runners and images, and folders that belong to nobody.
const SHARED_ACCOUNT =
  /^(?:shared|public|default|runner(?:admin)?|node|ubuntu|debian|ec2-user|vscode|codespaces?|gitpod|coder|vagrant|docker|linuxbrew|jovyan|circleci|travis|jenkins(?:_home)?|gitlab-runner|git|ci|build(?:er|bot)?|deploy(?:er)?|app|apps|web|www|www-data|site|nonroot|admin(?:istrator)?|pi|deck|agent|claude|codex|sandbox|worker|workspaces?|projects?|postgres|airflow|frappe|gradle|bun|container(?:user)?)$/i;
// "/home/…" is also a common route of a web application.
const ROUTE = /^(?:index|dashboard|settings|profile|feed|about|pages?|components?|api|search|tabs?|views?|\d+)$/i;

export function findPrivatePaths(text: string): PrivatePath[] {
  if (!/(?:users|home)[\\/]/i.test(text)) return [];
  return [...text.matchAll(HOME_PATH)].flatMap(({ 0: path, 1: above = '', 2: name = '', index }) => {
    // With nothing below it, "/home/news" is as likely a route as a folder.
    if (
      path === above + name &&
      above === '/home/' &&
      !/(?:cd |HOME=)$/.test(text.slice(Math.max(0, index - 5), index))
    )
      return [];
    if (STAND_IN.test(name.replace(' ', '')) || SHARED_ACCOUNT.test(name) || ROUTE.test(name)) return [];
    return { home: above + name, start: index, end: index + path.replace(/[.:]{1,2}$/, '').length };
  });
}
