// A trace stores each mutable value as a list of changes sorted by position. These functions binary-search such lists.

/** Returns the first index below `length` that satisfies `predicate`, or `length`. `predicate` must be monotonic. */
export function findFirstIndex(length, predicate) {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (predicate(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/** Returns the number of `changes` whose position is at most `position`. */
export function countChangesAt(changes, position) {
  return findFirstIndex(changes.length, (index) => changes[index].position > position);
}

/** Returns the last of `changes` whose position is at most `position`, or undefined. */
export function findLatestChange(changes, position) {
  return changes[countChangesAt(changes, position) - 1];
}
