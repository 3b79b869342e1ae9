//! Tarjan's strongly connected components, over numbered nodes.

use crate::model::Stop;
use crate::runtime::Meter;

/// For each of the `nodes`, which are below `bound` and closed under `successors`, the number of
/// its component, counted from 1. Every other node gets 0. Also the number of components.
///
/// A successor function is called once for each node, and adds to the list that it is given.
pub(crate) fn strong_components(
    meter: &mut Meter,
    bound: usize,
    nodes: impl Iterator<Item = usize>,
    mut successors: impl FnMut(usize, &mut Vec<u32>),
) -> Result<(Vec<u32>, usize), Stop> {
    /// A node on the path of the depth-first search.
    #[derive(Clone, Copy)]
    struct Frame {
        /// Its position on the stack, from 1, and the lowest one that it is known to reach.
        position: u32,
        lowest: u32,
        /// Where its untried successors begin.
        first: u32,
    }
    let mut components: Vec<u32> = meter.zeroed(bound)?;
    let mut positions: Vec<u32> = meter.zeroed(bound)?;
    let (mut path, mut stack, mut untried) = (Vec::<Frame>::new(), Vec::<u32>::new(), Vec::new());
    let (mut count, mut found) = (0, Vec::new());
    for root in nodes {
        untried.push(root as u32);
        loop {
            meter.tick(1)?;
            if untried.len() > path.last().map_or(0, |frame| frame.first as usize) {
                let node = untried.pop().unwrap_or_default() as usize;
                if positions[node] == 0 {
                    meter.push(&mut stack, node as u32)?;
                    let (position, first) = (stack.len() as u32, untried.len() as u32);
                    positions[node] = position;
                    meter.push(&mut path, Frame { position, lowest: position, first })?;
                    successors(node, &mut found);
                    meter.reserve(&mut untried, found.len())?;
                    untried.append(&mut found);
                } else if components[node] == 0
                    && let Some(frame) = path.last_mut()
                {
                    // A node that was seen and has no component yet is still on the stack.
                    frame.lowest = frame.lowest.min(positions[node]);
                }
                continue;
            }
            let Some(Frame { position, lowest, .. }) = path.pop() else { break };
            if lowest == position {
                count += 1;
                for member in stack.drain(position as usize - 1..) {
                    components[member as usize] = count;
                }
            } else if let Some(parent) = path.last_mut() {
                parent.lowest = parent.lowest.min(lowest);
            }
        }
    }
    Ok((components, count as usize))
}
