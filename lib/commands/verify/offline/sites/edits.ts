// Edits by hand to what no sample shows: providers, lifecycle, moves, imports, the backend and the values of variable files.
import { groupBy } from "../../../../core/memo.ts";
import { type SourceFile, textOf } from "../../../../core/source.ts";
import type { Block, Body, Expression } from "../../../../hcl/syntax/ast.ts";
import { attributeOf } from "../../../../hcl/syntax/query.ts";
import { isConfigFile } from "../../../../terraform/file-kinds.ts";
import { variableSources } from "../../../../terraform/module-calls.ts";
import { addressOf, type PlacedBlock } from "../../../../terraform/module.ts";
import { forgottenBy } from "../../../../terraform/refactor/removed.ts";
import { isManagedTemplate } from "../../retired.ts";
import type { Code, CodePair } from "../versions.ts";
import type { Site } from "./index.ts";
import { keyMoveOf } from "./moves.ts";
import { afterMoves, isRekeyed, type NullMoves, nullMovesBetween } from "./null-moves.ts";
import { spelling } from "./written.ts";

interface Setting {
  readonly address: string;
  readonly label: string;
  readonly spelling: string;
  readonly file: SourceFile;
  readonly offset: number;
  /** The block that a key move is about. */
  readonly rekeyed?: string | undefined;
}

const OF_OBJECT =
  /^(?:depends_on|providers?|lifecycle\.(?!p(?:re|ost)condition\.).*|provisioner\.(?:when|on_failure))$/;
const OF_VALUE = /^(?:sensitive|ephemeral|nullable|depends_on)$/;
const OF_STATE = /^(?:backend|cloud|encryption)\./;

/** Each one that is neither as in the original nor as tfshift writes it. */
export function editedSettings(versions: CodePair, directory: string): Site[] {
  const { before, after, expected, touched } = versions;
  if (expected.includes(after)) return [];
  const [original, migrated] = [before.module(directory), after.module(directory)];
  const moves = nullMovesBetween(original, migrated);
  // A site stands for a block that does nothing but move a null_resource or forget a template.
  const isOfSite = (placed: PlacedBlock) => {
    const address = (placed.block.type === "removed" && forgottenBy(placed)) || "";
    return moves.hasBlock(placed.block) || (isManagedTemplate(address) && original.definitions.has(address));
  };
  const byLabel = (code: Code) =>
    groupBy(
      settingsIn(code, directory, touched, isOfSite, code === before ? moves : undefined),
      ({ address, label }) => `${address}\0${label}`,
    );
  const [old, now, others] = [byLabel(before), byLabel(after), expected.map(byLabel)];
  const spelt = (some: readonly Setting[] = []) => some.map((one) => one.spelling).join("\n");
  const edited = [...new Set([...old.keys(), ...now.keys()])].flatMap((key) => {
    const [was = [], is = []] = [old.get(key), now.get(key)];
    if ([old, ...others].some((version) => spelt(version.get(key)) === spelt(is))) return [];
    const setting = is[0] ?? was[0];
    // A block that comes or goes is a site already, and a new key move is judged with the instances of its block.
    const address = setting?.address ?? "";
    const [wasDefined, isDefined] = [
      original.definitions.has(moves.oldAddress(address)),
      migrated.definitions.has(address),
    ];
    const isJudged =
      wasDefined !== isDefined ||
      (was.length === 0 && is.length === 1 && isRekeyedBelow(versions, directory, setting?.rekeyed?.split(".") ?? []));
    return setting && !isJudged ? setting : [];
  });
  return edited.map(({ address, label, file, offset }) => ({
    address,
    file,
    offset,
    probes: [],
    gap: `${label} has changed, and no sample shows what follows from that. If tfshift made the change, pass the flags of that run. Otherwise commit it by itself, or run \`tfshift verify\`.`,
  }));
}

function isRekeyedBelow(versions: CodePair, directory: string, names: readonly string[]): boolean {
  const { before, after } = versions;
  if (names[0] !== "module" || names.length === 2)
    return isRekeyed(before.module(directory), after.module(directory), names.join("."));
  const callee = after.calleeOf(directory, names.slice(0, 2).join("."));
  return callee !== undefined && isRekeyedBelow(versions, callee, names.slice(2));
}

/** With `moves`, as they have to read afterwards. */
function settingsIn(
  code: Code,
  directory: string,
  touched: ReadonlySet<string>,
  isLeftOut: (placed: PlacedBlock) => boolean,
  moves?: NullMoves,
): Setting[] {
  const module = code.module(directory);
  const written = module.blocks.flatMap((placed): Setting[] => {
    if (isLeftOut(placed)) return [];
    const { file, block } = placed;
    const { type, body, start: offset } = block;
    const all = leavesOf(body, "");
    if (/^(?:moved|import|removed)$/.test(type)) {
      const subject = attributeOf(body, type === "import" ? "to" : "from")?.value;
      const whole = JSON.stringify(all.map(({ path, value }) => `${path} ${spelling(value)}`).toSorted());
      const label = `The block for ${subject ? textOf(file, subject) : "nothing"}`;
      const rekeyed = type === "moved" ? keyMoveOf(block)?.block : undefined;
      return [{ address: type, label, spelling: whole, file, offset, rekeyed }];
    }
    const name = addressOf(block) ?? type;
    const address = moves?.newAddress(name) ?? name;
    const spelt = (path: string, value: Expression) =>
      spelling(moves ? afterMoves(moves, file, value, moves.has(name) && path.endsWith("ignore_changes")) : value);
    const pattern = patternOf(block);
    const own = all.flatMap(({ path, value }) =>
      pattern?.test(path) ? { address, label: path, spelling: spelt(path, value), file, offset: value.start } : [],
    );
    // Its value is compared, if both versions have one.
    const hasDefault = type === "variable" && all.some(({ path }) => /^default\b/.test(path));
    return hasDefault ? [...own, { address, label: "default", spelling: "set", file, offset }] : own;
  });
  const given = [...module.definitions.keys()]
    .filter((address) => address.startsWith("var."))
    .flatMap((address) =>
      variableSources(code.project, code.project.module(directory), address.slice("var.".length))
        .filter(({ file }) => touched.has(file.path) && !isConfigFile(file.path))
        .map(({ file, attribute: { value } }) => {
          return { address, label: `Its value in ${file.path}`, spelling: spelling(value), file, offset: value.start };
        }),
    );
  return [...written, ...given];
}

function patternOf(block: Block): RegExp | undefined {
  if (block.type === "terraform") return OF_STATE;
  if (block.type === "variable" || block.type === "output") return OF_VALUE;
  return addressOf(block) === undefined ? undefined : OF_OBJECT;
}

function leavesOf(body: Body, prefix: string): { path: string; value: Expression }[] {
  return body.items.flatMap((item) => {
    if (item.kind === "attribute") return { path: prefix + item.name, value: item.value };
    const names = item.type === "backend" ? item.labels.map(({ value }) => `${value}.`).join("") : "";
    return leavesOf(item.body, `${prefix}${item.type}.${names}`);
  });
}
