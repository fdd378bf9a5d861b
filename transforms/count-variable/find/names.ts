// What names and descriptions say of which list a number counts.
import { matchesOf } from "../../../lib/core/source.ts";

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
  if (!word.endsWith("s") && !word.endsWith("e")) return word;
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

const LENGTH = String.raw`(?:len(?:gth|ght|th)?|size|cardinality)`;
const PARTS = String.raw`(?:entries|elements|items|values|members|keys)`;

/** A phrase after which a description names the list that it measures. */
const LENGTH_PHRASE = new RegExp(
  String.raw`\b(?:${LENGTH} of\b|(?:(?:number|num|no\.?|amount|quantity|count) of|how many|as many) ${PARTS}\b|len(?:gth)?\(|one (?:per|for each) (?:entry|element|item) (?:of|in)\b|in (?:step|sync) with\b|must match\b)`,
  "gi",
);

/** A phrase before which a description names the list: "hosts length", "the host list's size". */
const TRAILING_PHRASE = new RegExp(
  String.raw`(?<=[\w\x60"])(?:['’]s?)?[ .](?:(?:item |element |entry )?count|${LENGTH})\b(?! of\b|\()`,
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
  /^(?:the|an?|as|that|in|of|and|or|both|also|there|are|var|variables?|inputs?|two|each|given|passed|provided|lists?|maps?|arrays?)$/i;

export interface Described {
  /** The lists that it names. */
  readonly names: readonly string[];
  /** It speaks of a length in so many words, rather than of a number of things. */
  readonly isExplicit: boolean;
  /** It says "the list" or "the map", perhaps without a name. */
  readonly speaksOfList: boolean;
}

const KIND_OF_LIST = /^(?:list|map|array)s?$/i;
const MOST_WORDS = 5;

/** The names of a module's lists, as prose may spell them: "public IPs" and "the public IP list" are `public_ips`. */
export class ListNames {
  readonly #names: ReadonlySet<string>;
  readonly #bySpelling: ReadonlyMap<string, string>;
  readonly #byStem: ReadonlyMap<string, string>;

  constructor(names: readonly string[]) {
    this.#names = new Set(names);
    const spelled = names.map((name) => ({ name, words: wordsOf(name) }));
    this.#bySpelling = new Map(spelled.map(({ name, words }) => [spellingOf(words), name]));
    this.#byStem = new Map(spelled.map(({ name, words }) => [stemOf(words), name]));
  }

  /** A singular alone names no list: "the size of the volume" is not that of `volumes`. */
  spelledBy(phrase: readonly string[]): string | undefined {
    const written = phrase.join("_");
    if (this.#names.has(written)) return written;
    // "IPs" is one word.
    const words = wordsOf(written.replace(/[A-Z]{2,}s?/g, (capitals) => capitals.toLowerCase()));
    const isList = words.length > 1 && KIND_OF_LIST.test(words.at(-1) ?? "");
    return this.#bySpelling.get(spellingOf(words)) ?? (isList ? this.#byStem.get(stemOf(words)) : undefined);
  }
}

function spellingOf(words: readonly string[]): string {
  return words.map((word, at) => (at < words.length - 1 ? singular(word) : word)).join("");
}

function stemOf(words: readonly string[]): string {
  return words
    .filter((word) => !KIND_OF_LIST.test(word))
    .map(singular)
    .join("");
}

/** What a description says that the variable is the length of, if it says so. */
export function describedAsLength(description: string, lists: () => ListNames): Described | undefined {
  for (const sentence of description.split(/(?<=[.;!?])\s+/).filter((one) => !DENIAL.test(one))) {
    // A limit in a later clause, as in "Length of hosts, at most four", takes nothing back.
    const isLimit = ({ index, 0: phrase }: RegExpExecArray) =>
      LIMIT.test(sentence.slice(0, index) + sentence.slice(index + phrase.length).replace(/[,(].*/s, ""));
    const explicit = matchesOf(sentence, LENGTH_PHRASE);
    const isWish = describesSetting(sentence) || describesSelection(sentence);
    const loose = isWish ? [] : matchesOf(sentence, LOOSE_PHRASE);
    for (const phrase of [...explicit, ...loose].filter((one) => !isLimit(one))) {
      const words = sentence.slice(phrase.index + phrase[0].length).match(/[\w-]+/g) ?? [];
      const names = leadingLists(words, lists());
      const speaksOfList = words.slice(0, 4).some((word) => KIND_OF_LIST.test(word));
      const isPlace =
        !explicit.includes(phrase) && phrase[0].endsWith(" in ") && names.some((name) => PLACES.test(name));
      if ((names.length > 0 && !isPlace) || speaksOfList)
        return { names, speaksOfList, isExplicit: explicit.includes(phrase) && /len|size|of|many/i.test(phrase[0]) };
    }
    for (const phrase of isWish ? [] : matchesOf(sentence, TRAILING_PHRASE)) {
      const name = isLimit(phrase) ? undefined : trailingList(sentence.slice(0, phrase.index), lists());
      if (name) return { names: [name], speaksOfList: false, isExplicit: /len/i.test(phrase[0]) };
    }
  }
  return undefined;
}

/** The lists that the first words name. */
function leadingLists(words: readonly string[], lists: ListNames): string[] {
  const names: string[] = [];
  for (let at = 0; at < words.length;) {
    let length = Math.min(MOST_WORDS, words.length - at);
    let name;
    while (length > 0 && !(name = lists.spelledBy(words.slice(at, at + length)))) length--;
    if (!name && !FILLER.test(words[at] ?? "")) break;
    if (name) names.push(name);
    at += length || 1;
  }
  return names;
}

/** The list that the last words name. It has to sound like one: "cluster size" is not a length, whatever `cluster` is. */
function trailingList(text: string, lists: ListNames): string | undefined {
  const words =
    text
      .replace(/\s+(?:variable|input)$/i, "")
      .match(/[\w-]+/g)
      ?.slice(-MOST_WORDS) ?? [];
  const isCode = /(?:`|\bvar\.[\w-]+)$/.test(text);
  if (!isCode && !/(?:[^s]s|list|map|set|array)$/i.test(words.at(-1) ?? "")) return undefined;
  return words.map((_, at) => lists.spelledBy(words.slice(at))).find((name) => name !== undefined);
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
