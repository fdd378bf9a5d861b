// What names and descriptions say of which list a number counts.

/** Words that make a name that of a count. */
const COUNT_WORD = /^(?:count|cnt|num|number|length|len|size|total|n|nb|no|nr|qty|quantity|amount)$/;

/** Last words that a list's name may have beyond those of its count: `subnet_count` and `subnet_ids`. */
const LIST_WORD =
  /^(?:id|arn|name|list|map|set|ip|cidr|block|url|key|entry|link|address|email|uri|path|fqdn|range|config|definition|spec)$/;

function wordsOf(name: string): string[] {
  const snakeCase = name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase();
  return snakeCase.replace(/(?<=host|user|file)(?=names?(?:_|$))/, "_").split(/[_-]+/);
}

/** One spelling for a singular and its plural. It need not be a word. */
function singular(word: string): string {
  return word
    .replace(/ies?$/, "y")
    .replace(/(?<=s|x|ch|sh)es?$/, "")
    .replace(/(?<=[^s])s$/, "");
}

/** `number_of_policy_ids` gives `policy_id`. Undefined if the name is not that of a count. */
export function countedStem(name: string): string | undefined {
  const words = wordsOf(name);
  const at = COUNT_WORD.test(words.at(-1) ?? "") ? words.length - 1 : words.findIndex((word) => COUNT_WORD.test(word));
  if (at < 0) return undefined;
  return words
    .toSpliced(at, words[at + 1] === "of" ? 2 : 1)
    .map(singular)
    .join("_");
}

/** The stems of the counts that would fit a list, the closest first. */
export function listStems(name: string): string[] {
  const words = wordsOf(name).map(singular);
  const stems = [words.join("_")];
  const isPlural = /(?:s|list|map|set)$/i.test(name);
  while (isPlural && words.length > 1 && stems.length < 3 && LIST_WORD.test(words.pop() ?? ""))
    stems.push(words.join("_"));
  return name.startsWith("list_of_") ? [...stems, ...listStems(name.slice("list_of_".length))] : stems;
}

/** Whether one name is the other with words in front: `rule_count` and `ingress_rules`. */
export function differsByPrefix(stem: string, list: string): boolean {
  if (/(?:^|_)(?:per|max|min|maximum|minimum|desired|extra|spare|additional)_/.test(stem)) return false;
  const stems = listStems(list);
  return stems.some((own) => own.endsWith(`_${stem}`)) || stem.endsWith(`_${stems[0]}`);
}

const PARTS = String.raw`(?:entries|elements|items|values|members|keys)`;

/** A phrase after which a description names the list that it measures. */
const LENGTH_PHRASE = new RegExp(
  String.raw`\b(?:(?:length|size|cardinality) of\b|(?:number of|count of|how many) ${PARTS}\b|length\(|one (?:per|for each) (?:entry|element|item) (?:of|in)\b|in (?:step|sync) with\b|must match\b)`,
  "gi",
);

/** A phrase that measures a list only if the very next word names one. */
const LOOSE_PHRASE = /\b(?:number of|count of|how many) (?:the )?(?:\w+ in )?(?:var\.|`)?(?=([\w-]+))/gi;

/** A description that sets a limit or a default by a list is that of a setting. */
const LIMIT =
  /\b(?:at (?:most|least)|m(?:ax|in)imum|(?:more|less|fewer|greater|larger|smaller) than|exceed|up to|defaults? to|multiple of)|[<>](?!=?\s*v?\d+\.\d)/i;
const DENIAL = /\b(?:independent|regardless|need not)/i;

/** Lists of where things are put. "Instances in subnets" are not a number of subnets. */
const PLACES = /(?:subnet|zone|region|az|network|vpc|cluster|pool|group|location)(?:_id)?s$/;

/** Words that may stand before and between the names of the lists. */
const FILLER =
  /^(?:the|an?|in|of|and|or|both|also|there|are|var|variables?|inputs?|two|each|given|passed|provided|lists?|maps?|arrays?)$/i;

export interface Described {
  /** The lists that it names. */
  readonly names: readonly string[];
  /** It speaks of a length in so many words, rather than of a number of things. */
  readonly isExplicit: boolean;
  /** It says "the list" or "the map", perhaps without a name. */
  readonly speaksOfList: boolean;
}

/** What a description says that the variable is the length of, if it says so. */
export function describedAsLength(description: string, isList: (name: string) => boolean): Described | undefined {
  for (const sentence of description.split(/(?<=[.;!?])\s+/).filter((one) => !DENIAL.test(one))) {
    const explicit = Array.from(sentence.matchAll(LENGTH_PHRASE));
    const loose = describesSetting(sentence) || describesSelection(sentence) ? [] : sentence.matchAll(LOOSE_PHRASE);
    for (const phrase of [...explicit, ...loose]) {
      const after = sentence.slice(phrase.index + phrase[0].length);
      // A limit in a later clause, as in "Length of hosts, at most four", takes nothing back.
      if (LIMIT.test(sentence.slice(0, phrase.index) + after.replace(/[,(].*/s, ""))) continue;
      const words = after.match(/[\w-]+/g) ?? [];
      const names = leadingLists(words, isList);
      const speaksOfList = words.slice(0, 4).some((word) => /^(?:list|map|array)s?$/i.test(word));
      const isPlace =
        !explicit.includes(phrase) && phrase[0].endsWith(" in ") && names.some((name) => PLACES.test(name));
      if ((names.length > 0 && !isPlace) || speaksOfList)
        return { names, speaksOfList, isExplicit: explicit.includes(phrase) && /length|size|of|many/i.test(phrase[0]) };
    }
  }
  return undefined;
}

/** The lists that the first words name, also in the way of prose: "public IPs" is `public_ips`. */
function leadingLists(words: readonly string[], isList: (name: string) => boolean): string[] {
  const names: string[] = [];
  for (let at = 0; at < words.length;) {
    const spellings = [3, 2, 1].flatMap((length) => {
      const name = words.slice(at, at + length).join("_");
      return [name, name.toLowerCase()].map((spelling) => ({ name: spelling, length }));
    });
    const found = spellings.find(({ name }) => isList(name));
    if (!found && !FILLER.test(words[at] ?? "")) break;
    if (found) names.push(found.name);
    at += found?.length ?? 1;
  }
  return names;
}

/** "How many nodes to run": a wish, not a measurement. */
export function describesSetting(description: string): boolean {
  return /\bto (?:be )?(?:create|run|launch|deploy|provision|start|spin|use|set ?up)|\bdesired\b|\bshould be\b(?! (?:equal|set|kept|updated|the))/i.test(
    description,
  );
}

/** "How many of the zones to use": a part of the list, whatever the names say. */
export function describesSelection(description: string): boolean {
  return /\bhow many of\b.*\bto \w|\b(?:the first|a subset)\b|\bto (?:use|take|pick) (?:from|out of)\b/i.test(
    description,
  );
}

/** Whether the name alone, as that of another module's input, shows a count of entries. `ipv6_address_count` does not. */
export function namesLength(name: string): boolean {
  return /(?:^|_)num(?:ber)?_of_|_len(?:gth)?$/.test(name);
}
