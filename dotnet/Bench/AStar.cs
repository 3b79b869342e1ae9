using System;

namespace Inroad.Bench
{
    /// <summary>
    /// A* as a careful game would write it: arrays that are never cleared, a binary heap, and a rim of wall.
    /// It has eight moves that take the time of the cell entered.
    /// </summary>
    internal sealed class AStar
    {
        private const int TieBits = 10;
        private const int TieMask = (1 << TieBits) - 1;

        private readonly int _pitch;
        private readonly (int X, int Y, int Index)[] _steps;
        private readonly int[] _times, _parents, _stamps;
        private readonly (int Key, int Cell)[] _heap;
        private int _stamp, _count;

        internal AStar(int width, int height)
        {
            _pitch = width + 2;
            int size = _pitch * (height + 2);
            (int X, int Y)[] headings = { (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1) };
            _steps = Array.ConvertAll(headings, step => (step.X, step.Y, (step.Y * _pitch) + step.X));
            (_times, _parents, _stamps, _heap) = (new int[size], new int[size], new int[size], new (int, int)[8 * size]);
            (Terrains, IsTaken) = (new byte[size], new bool[size]);
        }

        /// <summary>The terrain of each cell. That of the rim is 0.</summary>
        internal byte[] Terrains { get; }

        internal bool[] IsTaken { get; }

        internal int Index(Cell cell) => ((cell.Y + 1) * _pitch) + cell.X + 1;

        /// <summary>The time of the fastest route, whose cells it writes from the goal. A time of 0 is blocked.</summary>
        internal double Route(byte[] timeOf, int start, int goal, int[] path)
        {
            if (goal != start && (timeOf[Terrains[goal]] == 0 || IsTaken[goal]))
            {
                return double.PositiveInfinity;
            }
            (int goalY, int goalX) = Math.DivRem(goal, _pitch);
            (_stamps[start], _times[start], _heap[0], _count) = (++_stamp, 0, (0, start), 1);
            while (_count > 0)
            {
                (int key, int cell) = Pop();
                if (cell == goal)
                {
                    for (int length = 0; cell != start; cell = _parents[cell])
                    {
                        path[length++] = cell;
                    }
                    return _times[goal];
                }
                // A key is the estimate of the whole, and then what is left, which breaks ties toward the goal.
                int before = _times[cell];
                if ((key >> TieBits) - (key & TieMask) != before)
                {
                    continue;
                }
                (int y, int x) = Math.DivRem(cell, _pitch);
                foreach ((int X, int Y, int Index) step in _steps)
                {
                    int next = cell + step.Index, time = before + timeOf[Terrains[next]];
                    if (time == before || IsTaken[next] || (_stamps[next] == _stamp && _times[next] <= time))
                    {
                        continue;
                    }
                    (_stamps[next], _times[next], _parents[next]) = (_stamp, time, cell);
                    int left = Math.Min(TieMask, Math.Max(Math.Abs(x + step.X - goalX), Math.Abs(y + step.Y - goalY)));
                    Push(((time + left) << TieBits) | left, next);
                }
            }
            return double.PositiveInfinity;
        }

        private void Push(int key, int cell)
        {
            int at = _count++;
            for (; at > 0 && _heap[(at - 1) >> 1].Key > key; at = (at - 1) >> 1)
            {
                _heap[at] = _heap[(at - 1) >> 1];
            }
            _heap[at] = (key, cell);
        }

        private (int Key, int Cell) Pop()
        {
            (int Key, int Cell) first = _heap[0], last = _heap[--_count];
            int at = 0;
            for (int child = 1; child < _count; at = child, child = (2 * at) + 1)
            {
                if (child + 1 < _count && _heap[child + 1].Key < _heap[child].Key)
                {
                    child++;
                }
                if (_heap[child].Key >= last.Key)
                {
                    break;
                }
                _heap[at] = _heap[child];
            }
            _heap[at] = last;
            return first;
        }
    }
}
