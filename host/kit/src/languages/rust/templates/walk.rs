/// A random step onto an open cell, since this game forbids some moves.
fn wander(view: &View) -> $TYPE {
    let steps = [($TYPE::Up, 0, -1), ($TYPE::Down, 0, 1), ($TYPE::Left, -1, 0), ($TYPE::Right, 1, 0)];
    let first = random::below(4) as usize;
    let mut in_turn = (first..first + 4).map(|index| steps[index % 4]);
    let open = in_turn.find(|(_, dx, dy)| view.$GRID.get(view.me.x + dx, view.me.y + dy) == Some(0));
    open.unwrap_or(steps[first]).0
}
