// Values that are computed on first use, however long the chain of others that they ask for.

interface Cell {
  /** Computes the value, which may ask for other cells. */
  readonly fill: () => void;
}

/** Beyond this many nested computations the call stack is unwound, and work goes on from the innermost. */
const MAX_NESTING = 24;
const UNWIND = new Error("The computation goes on from an empty call stack.");

const unfinished: Cell[] = [];
let nesting = 0;

/** `compute` may be started more than once, so it must be pure. While it runs, the value is `onCycle`. */
export function lazy<Result>(compute: () => Result, onCycle: Result): () => Result {
  let result = onCycle;
  let isStarted = false;
  return () => {
    if (isStarted) return result;
    isStarted = true;
    unfinished.push({ fill: () => (result = compute()) });
    if (nesting >= MAX_NESTING) throw UNWIND;
    if (nesting > 0) finishInnermost();
    else finishAll();
    return result;
  };
}

function finishInnermost(): void {
  nesting++;
  unfinished.at(-1)?.fill();
  unfinished.pop();
  nesting--;
}

function finishAll(): void {
  while (unfinished.length > 0) {
    try {
      finishInnermost();
    } catch (error) {
      // Deep expressions can fill the stack in fewer computations than the limit.
      const canUnwind = error === UNWIND || (error instanceof RangeError && nesting > 1);
      nesting = 0;
      if (canUnwind) continue;
      unfinished.length = 0;
      throw error;
    }
  }
}
