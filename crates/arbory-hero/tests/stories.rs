//! What the hero does under each mind.

use arbory::Vec2;
use arbory_hero::{Arena, Army, Mind, Simulation};

/// Plays to the end. Gives each frame in which he took a branch or the goblin fell.
fn play(game: &mut Simulation) -> Vec<(u32, String)> {
    let mut story = Vec::new();
    while !game.is_over() {
        let (branch, goblin_alive) = (game.branch().to_owned(), game.arena().goblin_alive);
        game.step().unwrap();
        if game.branch() != branch {
            story.push((game.frame(), game.branch().to_owned()));
        }
        if game.arena().goblin_alive != goblin_alive {
            story.push((game.frame(), "kill".to_owned()));
        }
    }
    story
}

fn assert_story(game: &mut Simulation, wanted: &[(u32, &str)]) {
    let story = play(game);
    assert_eq!(story.iter().map(|(at, what)| (*at, &**what)).collect::<Vec<_>>(), wanted);
}

fn first_branch(mind: Mind, arena: Arena) -> String {
    let mut game = Simulation::new(mind).unwrap();
    *game.arena_mut() = arena;
    game.step().unwrap();
    game.branch().to_owned()
}

#[test]
fn one_tree_flips_on_every_frame_at_the_edge_of_the_orcs_sight() {
    let mut game = Simulation::new(Mind::Flat).unwrap();
    let flips = (111..=600).zip(["Escape", "Fight"].into_iter().cycle());
    assert_story(&mut game, &[(1, "Fight")].into_iter().chain(flips).collect::<Vec<_>>());
    assert_eq!(game.switches(), 490);
    assert_eq!(game.time().as_millis(), 10_000);
    let arena = game.arena();
    assert!((arena.hero.distance(arena.orc) - Arena::ORC_SIGHT).abs() < 0.051);
}

#[test]
fn two_trees_kill_the_goblin_flee_and_idle() {
    let mut game = Simulation::new(Mind::TwoTrees).unwrap();
    assert_story(&mut game, &[(1, "Fight"), (140, "kill"), (181, "Escape"), (271, "Idle")]);
    assert_eq!(game.switches(), 2);
    assert!(game.arena().hero.abs_diff_eq(Vec2::new(1.75, 0.0), 0.001));
}

#[test]
fn two_trees_change_his_mind_at_most_once_in_90_frames_however_the_orc_jumps() {
    let mut game = Simulation::new(Mind::TwoTrees).unwrap();
    let mut changes = Vec::new();
    for frame in 0..3_000 {
        let (arena, away) = (game.arena_mut(), if frame % 7 < 3 { 2.0 } else { 9.0 });
        arena.orc = arena.hero + Vec2::from_angle(frame as f32) * away;
        let switches = game.switches();
        game.step().unwrap();
        changes.extend((game.switches() > switches).then_some(frame));
    }
    assert!(changes.len() > 10, "{changes:?}");
    assert!(changes.windows(2).all(|pair| pair[1] - pair[0] >= 90), "{changes:?}");
}

#[test]
fn a_player_drives_the_execution_tree_alone() {
    let mut game = Simulation::new(Mind::Player).unwrap();
    let execution = game.registry().id("execution").unwrap();
    assert_eq!(game.agent().trees().collect::<Vec<_>>(), [execution]);
    let feint = [(1, "Idle"), (30, "Fight"), (90, "Escape")];
    let attack = [(120, "Fight"), (229, "kill"), (240, "Escape"), (300, "Idle")];
    assert_story(&mut game, &[&feint[..], &attack].concat());
    assert_eq!(game.switches(), 5);
}

#[test]
fn he_sees_the_orc_within_5_and_the_goblin_within_12() {
    let (opening, far) = (Arena::default(), Vec2::splat(50.0));
    for mind in [Mind::Flat, Mind::TwoTrees] {
        let orc_at = |y| first_branch(mind, Arena { orc: Vec2::Y * y, ..opening });
        assert_eq!(orc_at(Arena::ORC_SIGHT - 0.01), "Escape");
        assert_eq!(orc_at(Arena::ORC_SIGHT + 0.01), "Fight");
        let goblin_at = |x| first_branch(mind, Arena { goblin: Vec2::X * x, orc: far, ..opening });
        assert_eq!(goblin_at(11.99), "Fight");
        assert_eq!(goblin_at(12.01), "Idle");
    }
}

#[test]
fn without_the_orc_one_tree_is_enough() {
    let mut game = Simulation::new(Mind::Flat).unwrap();
    game.arena_mut().orc = Vec2::splat(50.0);
    assert_story(&mut game, &[(1, "Fight"), (140, "kill"), (141, "Idle")]);
}

#[test]
fn an_orc_that_stands_on_him_drives_him_to_the_wall_and_no_further() {
    let mut game = Simulation::new(Mind::Flat).unwrap();
    while !game.is_over() {
        game.arena_mut().orc = game.arena().hero;
        game.step().unwrap();
    }
    assert_eq!((game.branch(), game.arena().hero), ("Escape", Vec2::new(Arena::MIN.x, 0.0)));
}

#[test]
fn each_hero_of_an_army_does_what_he_would_do_alone() {
    let mut army = Army::new(Mind::TwoTrees, 8).unwrap();
    let starts = army.arenas().to_vec();
    for _ in 0..Mind::TwoTrees.frames() {
        army.sense().unwrap();
        army.tick().unwrap();
    }
    for (start, end) in starts.iter().zip(army.arenas()) {
        let mut game = Simulation::new(Mind::TwoTrees).unwrap();
        *game.arena_mut() = *start;
        play(&mut game);
        assert_ne!(start, end);
        assert_eq!(game.arena(), end);
    }
}
