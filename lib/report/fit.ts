// Shares a limited number of bytes among lists, dropping whole items only.

/** The items that fit, in order. One that is too large does not keep out the smaller ones after it. */
export function fitItems(items: readonly string[], room: number): string[] {
  return items.filter((item) => {
    const needed = Buffer.byteLength(item);
    if (needed > room) return false;
    room -= needed;
    return true;
  });
}

/** Each list gets an equal share, and what a short one leaves goes to the longer ones. */
export function fitLists<List extends { readonly items: readonly string[] }>(
  lists: readonly List[],
  room: number,
): Map<List, string[]> {
  const total = (items: readonly string[]) => Buffer.byteLength(items.join(""));
  const kept = new Map<List, string[]>();
  for (const list of lists.toSorted((a, b) => total(a.items) - total(b.items))) {
    const items = fitItems(list.items, room / (lists.length - kept.size));
    room -= total(items);
    kept.set(list, items);
  }
  return kept;
}
