/** Caches a function of one object for as long as that object lives. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as Value;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

/** Caches a function of two objects for as long as the first one lives. */
export function memoizePair<First extends object, Second extends object, Value>(
  compute: (first: First, second: Second) => Value,
): (first: First, second: Second) => Value {
  const cacheOf = mapPer<First, Second, Value>();
  return (first, second) => entry(cacheOf(first), second, () => compute(first, second));
}

/** Gives each owner a map of its own, for as long as the owner lives. */
export function mapPer<Owner extends object, Key, Value>(): (owner: Owner) => Map<Key, Value> {
  return memoize(() => new Map());
}

/** A `Map` or a `WeakMap`. */
interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

/** The value under `key`, made on first use. */
export function entry<Key, Value>(map: Store<Key, Value>, key: Key, make: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as Value;
  const value = make();
  map.set(key, value);
  return value;
}

/** The latest value, with what it was made from. */
export interface Latest<Value> {
  readonly inputs: readonly unknown[];
  readonly value: Value;
}

/** The value under `key`, made again only if one of the `inputs` is another object than last time. */
export function latest<Key, Value>(
  map: Store<Key, Latest<Value>>,
  key: Key,
  inputs: readonly unknown[],
  make: () => Value,
): Value {
  const known = map.get(key);
  if (known?.inputs.every((input, index) => input === inputs[index])) return known.value;
  const value = make();
  map.set(key, { inputs, value });
  return value;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
