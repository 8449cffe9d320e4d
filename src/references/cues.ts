// Words which show whether a text claims something to exist here and now. Each list is an alternation.

const anyOf = (...lists: string[]): string => lists.join('|').replace(/\n\s*/g, '');
export const asWords = (...lists: string[]): string => `(?<![\\p{L}\\d_-])(?:${anyOf(...lists)})(?![\\p{L}\\d_-])`;

export type Cue = Pick<RegExp, 'test'>;

// Lower-casing the words is far cheaper than compiling patterns of this size to ignore case.
export function cue(...lists: string[]): Cue {
  const pattern = new RegExp(anyOf(...lists), 'u');
  return { test: (words) => pattern.test(words.toLowerCase()) };
}

const EXAMPLE_WORDS = `e\\.?g\\.?|for instance|examples?(?! (?:in|under|at|live|are (?:in|under))\\b)|ex\\.?|hypothetical|z\\. ?b\\.?|beispiel\\p{L}*|ejemplos?|ej\\.?|
  exemples?|exemplos?|esempio|например|пример\\p{L}*|ví dụ|örne\\p{L}+|contoh`;
const EXAMPLE_SIGNS = '例如|比如|示例|範例|例えば|例[:：)）]|[(（，]如|如[:： ]|예[:시를)]';

/** Anywhere before the path in its sentence. */
export const EXAMPLE: Cue = cue(asWords(EXAMPLE_WORDS, 'such as|like(?= §)|say|imagine|suppose'), EXAMPLE_SIGNS);

/** Before the path in its clause. "§" is the path, or another piece of code. */
export const MAKING: Cue = cue(
  asWords(
    `creat(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|scaffold\\w*|produc(?:e|es|ed|ing)|emit\\w*|outputs?|
    writ(?:e|es|ten|ing)|sav(?:e|es|ed|ing)|dump\\w*|download\\w*|install(?:s|ed)|stored?|lands?|put|placed?|
    (?:cop[yi]|compil|build|built|export|extract|persist|renam|mov|split|promot|cach|render|log|record|sync)\\w*
      (?: .{0,60})? (?:to|into|as)(?= (?:\\S+ )?§)|
    (?:new|add|adding)(?: an?)?(?: file| folder| directory)?(?= §$)|
    erstell\\p{L}*|erzeug\\p{L}*|crea|crear|cria|criar|crie|cré[eé]\\p{L}*|generar?|gerar?|génér[eé]r?|génère|
    созда\\p{L}+|генерир\\p{L}+|tạo`,
  ),
  '创建|建立|新建|新增|生成|输出|輸出|写入|保存|导出|存放|出力先|保存先',
);

/** Right before the path, which then does the making, is its source, or is said to be there. */
export const MAKER: RegExp = /\b(?:by|from|with|using|via|run(?:ning)?|see|exists? (?:at|in|under)) §$/i;

/** The whole clause before a folder in which the reader is told to make something, and which is then meant to be there. */
export const FILLING: Cue = cue(
  '^[\\s\\d.*-]*(?:create|write|put|place) (?!.*(?:folder|director)).{1,60} (?:in|under|inside) §$',
);

/** Right before the path: it is gone, rejected, or there only at times. */
export const GONE: Cue = cue(
  `(?:${asWords(
    `no longer|formerly|previously|used to|remov(?:e|ed|ing)|delet(?:e|ed|ing)|dropped|retired|obsolete|deprecated|old|former|
    replac(?:e|es|ed|ing)|supersed\\w+|(?:moved|renamed|migrated|ported|extracted|split) (?:from|out of)|instead of|rather than|unlike|
    there (?:is|are) no|avoid|was|temporary|if|unless|whether|
    nicht mehr|entfernt|statt|falls|ya no|eliminad[oa]s?|removid[oa]s?|supprimée?s?|ancien\\p{L}*|antigu?[oa]|si|удал\\p{L}+|вместо|если`,
  )}(?: [^\\s§]+){0,2}|删除|刪除|移除|废弃|不再|不存在|如果|若|旧|原先|原来|❌|✗|🚫)(?:[\\s§,/*(:、]|\\b(?:or|and)\\b)*$`,
);

/** After the path in its sentence: the same. */
export const GONE_AFTER: Cue = cue(
  asWords(
    `(?:is|are|was|were|be|been|gets?) (?:\\S+ )?(?:removed|deleted|gone|dropped|retired|renamed|moved|replaced|superseded|merged|absent|missing|
      forbidden|rejected|temporary)|no longer|(?:not|n't|doesn't|don't) (?:exist|(?:re)?appear|come back|be (?:re)?(?:created|introduced|added))|
    (?:if|when|where|while) (?:\\S+ ){0,2}(?:exists?|present|available|any)|exists? (?:only|until|while|during|temporarily)|only exists?|
    (?:delete|remove) it|(?<=[(\\[] ?)(?:removed|deleted|temporary)|(?<=^[\\s§]*)(?:was|were|had|used to)|
    entfernt|gelöscht|nicht mehr|existiert nicht|ya no|no existe|eliminad[oa]s?|eliminó|removid[oa]s?|não existe|supprimée?s?|n'existe|
    удал[её]н\\p{L}*|не существует`,
  ),
  '已删除|已移除|已废弃|不存在|削除済|廃止|❌',
  // Japanese and Korean put the verb last.
  '^[\\s§、,と]*(?:ではなく|(?:ディレクトリ|フォルダ|ファイル)?[をにはがへの].{0,12}(?:削除|存在し|あれば|ある場合|使わない|使用しない|禁止))',
  '^[\\s§,]*[을를에은는이가].{0,12}(?:삭제|제거|있으면|금지|마세요)',
);

/** Before the path in its clause: it may or may not be there, or is somewhere else. */
export const ABSENCE: Cue = cue(
  asWords(
    `no longer|formerly|previously|used to|remov(?:e|ed|ing)|delet(?:e|ed|ing)|replac(?:e|es|ed|ing)|instead of|rather than|avoid|was|
    (?:check|look|search)s? for|optional(?:ly)?|planned|future|proposed|todo|eventually|consider|might|could|would|will|
    upstream|(?:other|another|separate|sibling|external|their|target|downstream|consumer|private) (?:\\S+ )?(?:repo\\w*|projects?|apps?)|
    user'?s'?|(?:in|inside) the (?:container|image|sandbox|bucket|archive)|branch(?:es)?|at runtime|opcional`,
  ),
  '删除|刪除|移除|废弃|不再|不存在|如果|若|可选|计划|将来|今後|今后|旧|原先|原来|❌|✗|🚫',
);

/** Right before the path, or before a list of paths that it is in. */
export const DENIAL: Cue = cue(
  `(?:${asWords(
    `no|not|nor|never|without|kein\\p{L}*|nicht|pas|não|не(?: (?:использ|созда)\\p{L}+)?|нет|no us\\p{L}+|não use|n'utilise\\p{L}* (?:pas|plus|jamais)|
    (?:don't|do not|never) (?:use|call|add|put|place|commit|(?:re-?)?(?:introduce|create|add)|bring back|resurrect|keep|import|restore|cite|refer(?:ence)?|assume|expect|look|rely)[^,;]{0,40}`,
  )}|不要.{0,6}|不是|禁止.{0,6}|没有|而非)(?:[\\s§,/*(]|\\b(?:or|and|in|an?|the|under|separate|top-level|root)\\b)*$`,
);

/** After the path in its sentence: it is yet to be made, or is somewhere else. */
export const AFTER: Cue = cue(
  asWords(
    `(?:is|are|was|were|be|been|gets?) (?:\\S+ )?(?:created|generated|written|produced|built|optional|ignored|downloaded)|
    yet|not (?:committed|tracked|checked in|in (?:git|the repo))|(?:if|when|where|as) (?:\\S+ ){0,2}(?:needed|missing|applicable|necessary)|
    (?:auto-?)?generated|git-?ignored|untracked|planned|tbd|coming soon|at runtime|(?<=[(\\[] ?)(?:optional|future|todo|create\\w*|new|wip)|
    (?<=^[\\s§]*)branch(?:es)?|upstream|(?:in|from|of) (?:that|(?:the )?(?!the |this )\\S+) repo(?:sitory)?|
    generiert|anlegen|erstellen|generad[oa]s?|gerad[oa]s?|générée?s?|генерируется|созда[её]тся`,
  ),
  '自动生成|自動生成|可选|运行时生成|待[实创开]|予定|未実装|未作成|자동 생성|예정',
  '^[\\s§、,と]*(?:など|(?:ディレクトリ|フォルダ|ファイル)?[をにはがへの].{0,12}(?:作成|生成|出力|保存|書き出))',
  '^[\\s§,]*(?:등|[을를에은는이가].{0,12}(?:생성|작성|출력|저장))',
);

/** In a heading or a lead-in: all that follows is gone or unwanted. */
export const GONE_BELOW: Cue = cue(
  asWords(
    `removed|deleted|retired|deprecated|forbidden|rejected|renamed|migrat(?:ed|ion (?:from|guide|notes))|no longer|before(?=\\W*$)|old(?=\\W*$)|
    bad|wrong|incorrect|avoid|anti-patterns?|(?:don't|do not|never)(?: use| recreate| create| add)?(?=\\W*$)|changelog|history|recent (?:changes|updates)`,
  ),
  '已删除|已移除|已废弃|❌',
);

/** In a heading, a lead-in or a comment, about all that follows. */
export const FRAME: Cue = cue(
  asWords(
    EXAMPLE_WORDS,
    `creat(?:e|es|ed|ing)|generat(?:e|es|ed)|produces?|outputs?|naming|planned|future|proposed|roadmap|todo|suggested|
    recommended|ideal|target (?:structure|layout|architecture)|typical|if .{0,40}(?:already|exists?|present)|optional|upstream|branch(?:es|ing)?`,
  ),
  EXAMPLE_SIGNS,
  '例$|创建|新建|生成|输出|命名|计划|建议|推荐|作成|出力|予定|推奨|생성|권장|예정',
);

/** Beside a command, whose file is then one of many that could stand there. */
export const ANY_ONE: Cue = cue(
  asWords('single|specific|one|individual|particular|targeted|focused|einzeln\\p{L}*|específic[oa]|spécifique'),
  '单个|特定|指定|単一|個別|특정',
);

/** In the same block as a path that may then be that repository's. */
export const OTHER_REPOSITORY: RegExp =
  /(?:\b(?:that|other|another|separate|sibling)|`\**) repo(?:sitory)?\b|\brepo(?:sitory)?\s+`/i;

/** A folder outside the repository, from which the names beside it may be written. */
export const OUTSIDE: RegExp =
  /(?:^|[\s`(])(?:~[/\\]|\$\{?\w+\}?\/|%\w+%|\{\w+\}\/|<[\w-]+>\/|\/(?:tmp|var|etc|opt|usr|home|mnt|srv|data)\/)|https?:\/\/git\w+\./;

/** Right before a path that the reader is sent to. */
export const REFERENCE: Cue = cue(
  `(?:${asWords('see|read|refer to|consult|(?:documented|described|defined|lives?) in|siehe|voir|ver|veja|см\\.?')}|参[见考阅]|详见):?\\s*§$`,
);

/** Right before a path where something is, or that the reader is to work on. */
export const PLACE: Cue = cue(
  `(?:${asWords('in|at|is|under|inside|within|edit|update|use|check|open|follow|run|dans|en|em|unter|в')}|在|位于|修改)\\s*§$`,
);

/** The whole header of a table's column: what stands in it is gone or unwanted. */
export const GONE_COLUMN: Cue = cue(
  `^\\W*(?:${anyOf(`not(?: here| this)?|don't|never|avoid|wrong|bad|instead of|old(?: name| path)?|before|removed|deprecated`)})\\W*$`,
);
