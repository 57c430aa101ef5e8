use arena_kit::house;

#[test]
fn every_house_bot_is_built_for_the_current_view_or_reads_standard_input() {
    for game in arena_games::all() {
        let about = game.about();
        let marker = game.setup(&Default::default(), *about.seats.start()).unwrap().schema().marker();
        assert!(house::names(&about.name).contains(&"random"), "{}", about.name);
        for name in house::names(&about.name) {
            let module = house::find(&about.name, name).unwrap();
            let holds = |text: &str| module.windows(text.len()).any(|bytes| bytes == text.as_bytes());
            assert!(holds(&marker) || !holds("arena_turn"), "{}/{name} is stale", about.name);
        }
    }
    assert_eq!(house::find("paint", "nobody"), None);
}
