//! One match: the two doors, faults, plugin games and replays.
