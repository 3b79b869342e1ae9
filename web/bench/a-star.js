// A* as a careful game would write it: typed arrays that are never cleared, a binary heap, and a rim
// of wall in place of bounds checks. It has eight moves that take the time of the cell entered.

export class AStar {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    const [pitch, size] = [width + 2, (width + 2) * (height + 2)];
    this.pitch = pitch;
    /** The terrain of each cell. That of the rim is 0. */
    this.terrains = new Uint8Array(size);
    this.isTaken = new Uint8Array(size);
    this.steps = Int32Array.of(1, -1, pitch, -pitch, pitch + 1, pitch - 1, 1 - pitch, -1 - pitch);
    this.times = new Int32Array(size);
    this.parents = new Int32Array(size);
    /** The number of the search that last reached each cell. */
    this.stamps = new Int32Array(size);
    this.stamp = 0;
    this.keys = new Int32Array(8 * size);
    this.queued = new Int32Array(8 * size);
    /** The cells of the latest route. */
    this.path = new Int32Array();
  }

  /** @param {readonly number[]} cell */
  index(cell) {
    return (cell[1] + 1) * this.pitch + cell[0] + 1;
  }

  /**
   * The time of the fastest route, or `Infinity`.
   * @param {Uint8Array} timeOf For each terrain. It is 0 for one that is blocked.
   * @param {number} start
   * @param {number} goal
   */
  route(timeOf, start, goal) {
    const { pitch, terrains, isTaken, steps, times, parents, stamps, keys, queued } = this;
    if (goal !== start && (timeOf[terrains[goal]] === 0 || isTaken[goal])) return Infinity;
    const stamp = ++this.stamp;
    const goalX = goal % pitch;
    const goalY = (goal / pitch) | 0;
    stamps[start] = stamp;
    times[start] = 0;
    keys[0] = 0;
    queued[0] = start;
    for (let count = 1; count > 0; ) {
      const cell = queued[0];
      const popped = keys[0];
      if (cell === goal) return this.#traceBack(start, goal);
      const last = keys[--count];
      let at = 0;
      for (let child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && keys[child + 1] < keys[child]) child++;
        if (keys[child] >= last) break;
        keys[at] = keys[child];
        queued[at] = queued[child];
      }
      keys[at] = last;
      queued[at] = queued[count];
      // A key is the estimate of the whole, and then what is left, which breaks ties toward the goal.
      if (cell !== start && (popped >> 10) - (popped & 1023) !== times[cell]) continue;

      for (let heading = 0; heading < 8; heading++) {
        const next = cell + steps[heading];
        const step = timeOf[terrains[next]];
        const time = times[cell] + step;
        if (step === 0 || isTaken[next] || (stamps[next] === stamp && times[next] <= time)) continue;
        stamps[next] = stamp;
        times[next] = time;
        parents[next] = cell;
        const left = Math.min(1023, Math.max(Math.abs((next % pitch) - goalX), Math.abs(((next / pitch) | 0) - goalY)));
        const key = ((time + left) << 10) | left;
        for (at = count++; at > 0 && keys[(at - 1) >> 1] > key; at = (at - 1) >> 1) {
          keys[at] = keys[(at - 1) >> 1];
          queued[at] = queued[(at - 1) >> 1];
        }
        keys[at] = key;
        queued[at] = next;
      }
    }
    return Infinity;
  }

  /**
   * @param {number} start
   * @param {number} goal
   */
  #traceBack(start, goal) {
    let length = 1;
    for (let cell = goal; cell !== start; cell = this.parents[cell]) length++;
    this.path = new Int32Array(length);
    for (let cell = goal; length > 0; cell = this.parents[cell]) this.path[--length] = cell;
    return this.times[goal];
  }
}
