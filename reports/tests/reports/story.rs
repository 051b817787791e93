//! Games told in words, and as a page.

use capone_engine::record::{Record, Recorder};
use capone_engine::testing::{random_rules_with_levers, with_other_secrets};
use capone_engine::{Deal, Game, Move, PlayerCount, Rules, Seat, Seats, Shuffled, Stream, View};
use capone_reports::chances::Oddsmaker;
use capone_reports::story::{self, Commentary, Narrator, Passage, Weighed};
use serde_json::json;

/// Three cards each, and a game that ends in its first year.
fn short_game() -> Record {
    let standing = |cash: u32, level: u8, dead: &[&str], bodyguards: u8| {
        let all = "don mama right_hand collector lawyer accountant secretary novice".split(' ');
        let alive: Vec<&str> = all.filter(|member| !dead.contains(member)).collect();
        json!({"cash": cash, "level": level, "alive": alive, "bodyguards": bodyguards})
    };
    let stake = |seat: u8, card: &str, site: &str, members: &[&str], bodyguards: u8| {
        json!({"seat": seat, "move": "stake", "card": card, "site": site, "members": members,
            "bodyguards": bodyguards})
    };
    let moves = json!([
        {"seat": 1, "move": "exchange", "give": ["legal_1"], "draw": ["bar"]},
        {"seat": 2, "move": "exchange", "give": ["legal_2", "legal_3"], "draw": ["fbi", "jeweller"]},
        {"seat": 3, "move": "exchange", "give": [], "draw": []},
        stake(1, "night_club", "night_club_1", &["lawyer"], 2),
        stake(2, "night_club", "night_club_1", &["mama"], 0),
        stake(3, "bank", "bank_2", &["don"], 0),
        stake(1, "bar", "bar_1", &["don"], 1),
        {"seat": 2, "move": "action", "card": "fbi", "victim": 3, "member": "don"},
        {"seat": 3, "move": "action", "card": "protection"},
        stake(1, "bar", "bar_1", &[], 2),
        {"seat": 2, "move": "discard", "card": "jeweller"},
        {"seat": 3, "move": "discard", "card": "pawnshop"},
        {"seat": 3, "move": "bail", "members": ["don"]},
        {"seat": 1, "move": "rehire", "bodyguards": 1},
        {"seat": 1, "move": "invest", "steps": 1},
        {"seat": 2, "move": "invest", "steps": 1},
        {"seat": 3, "move": "invest", "steps": 0},
    ]);
    let record = json!({
        "format": 1, "variant": "base", "players": 3, "lineup": "a + b + c", "seed": "7", "game": 0,
        "deal": 0, "rules": {"setup.hand_size": 3, "invest.goal": 1}, "bots": ["a", "b", "c"],
        "years": [{
            "hands": [["night_club", "bar", "legal_1"], ["night_club", "legal_2", "legal_3"],
                ["bank", "protection", "pawnshop"]],
            "moves": moves,
            "standings": [standing(100_000, 1, &["lawyer"], 7), standing(50_000, 1, &[], 8),
                standing(80_000, 0, &[], 8)],
        }],
        "winners": [1],
    });
    Record::parse(&record.to_string()).unwrap()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn random_move(view: &View<'_>, stream: &mut Stream) -> Move {
    let moves = view.legal_moves();
    moves[stream.below(moves.len() as u32) as usize]
}

#[test]
fn a_game_is_told_move_by_move() {
    let told = one_line(&story::text(&short_game(), Vec::new()).unwrap());
    let mut rest = &told[..];
    for sentence in [
        "Changed rules: - Every year each family is dealt 3 cards (it was 5).",
        "- The game ends when a family reaches level 1 (it was 10).",
        "Seat 3 gets bank, protection and pawnshop.",
        "Seat 1 exchanges legal business 1. The draw is bar.",
        "Seat 3 keeps all cards.",
        "Seat 1 stakes the lawyer and 2 bodyguards ($50,000) on night club 1.",
        "Seat 2 takes night club 1 from seat 1 with the Mama ($60,000).",
        "The lawyer goes to the harbour, and 2 bodyguards go to the park.",
        "Seat 2 plays the FBI on seat 3's Don, at bank 2. The Don goes to jail, block 3.",
        "Seat 3 plays protection. Seat 1 pays $10,000. Seat 2 pays $10,000.",
        "Seat 1 adds 2 bodyguards ($10,000) to bar 1.",
        "Seat 2 discards jeweller.",
        "Seat 1 earns $115,000. Seat 2 earns $60,000. Seat 3 earns nothing.",
        "Seat 3 pays $40,000 bail for the Don.",
        "Seat 1 rehires 1 of 2 bodyguards for $5,000.",
        "Seat 2 invests $100,000, up to level 1.",
        "1 a 1 $100,000 7 lawyer",
        "Seats 1 and 2 reach level 1 in year 1. Seat 1 wins with the most cash, $100,000.",
    ] {
        rest = rest.split_once(sentence).unwrap_or_else(|| panic!("`{sentence}` in {told}")).1;
    }
}

#[test]
fn a_seat_is_told_its_own_cards_alone() {
    let record = short_game();
    let mut narrator = Narrator::new(&record.bots, Some(Seat::ALL[0]));
    record.replay(&mut narrator).unwrap();
    let told: String = narrator.take().iter().map(Passage::to_string).collect();
    for seen in
        ["You get night club", "The draw is bar", "exchanges 2 cards", "face down", "You win"]
    {
        assert!(one_line(&told).contains(seen), "{seen}");
    }
    for hidden in ["jeweller", "pawnshop", "business 2", "business 3"] {
        assert!(!told.contains(hidden), "{hidden}");
    }
}

#[test]
fn the_table_that_a_seat_reads_has_no_hidden_card_in_it() {
    let (rules, stream) = (Rules::standard(PlayerCount::FOUR), &mut Stream::new(1));
    let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    for _ in 0..15 {
        game.play(random_move(&game.view(), stream)).unwrap();
    }
    let sight = |game: &Game<'_>| story::sight::table(game.position(), game.view().seat());
    assert_eq!(sight(&game), sight(&with_other_secrets(&game, stream)));
    for site in game.position().held_sites().iter() {
        assert!(sight(&game).contains(&story::phrase::site(site)));
    }
}

#[test]
fn alternatives_follow_their_move_with_the_best_first() {
    let weigh = |steps, value| Weighed {
        mv: Move::Invest(steps),
        value,
        meaning: story::ValueMeaning::WinChance(9),
    };
    let mut weighed = vec![Vec::new(); 15];
    weighed.push(vec![weigh(0, 0.5), weigh(7, 0.9), weigh(1, 0.25)]);
    let told = one_line(&story::text(&short_game(), weighed).unwrap());
    let expected = "Seat 2 invests $100,000, up to level 1. chosen (wins an estimated 25.0%, from 9 \
                    trial games): invest $100,000, up to level 1 or (not shown to be better in 9 \
                    trial games): stay at level 0 - Seat 3";
    assert!(told.contains(expected), "{told}");
}

/// The text of the parts that the page shows for the step whose words have `words`.
fn scene(page: &str, words: &str) -> String {
    let step = page.split("data-scene=\"").skip(1).find(|step| step.contains(words)).unwrap();
    let looks: Vec<&str> = page.split("<template>").skip(1).collect();
    let numbers = step.split('"').next().unwrap().split([' ', ',']);
    let markup: String = numbers.map(|number| looks[number.parse::<usize>().unwrap()]).collect();
    let texts = markup.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
    one_line(&texts.collect::<Vec<_>>().join(" "))
}

#[test]
fn each_step_of_the_page_shows_the_table_just_after_it() {
    let page = story::page(&short_game(), Vec::new(), &Commentary::default()).unwrap();
    assert!(scene(&page, "Year 1").contains("Hand bank protection pawnshop"));
    assert!(scene(&page, "exchanges legal business 2").contains("Hand night club FBI jeweller"));
    let takeover = scene(&page, "takes night club 1");
    assert!(
        takeover.contains("2 $60k Mama")
            && takeover.contains("Park 1 2 bodyguards Harbour 1 lawyer")
    );
    let last_card = scene(&page, "discards pawnshop");
    assert!(last_card.contains("1 $115k Don 3 bodyguards") && last_card.contains("Don (block 3)"));
    let income = scene(&page, "earns");
    assert!(
        income.contains("a $205,000")
            && income.contains("Don (block 2)")
            && !income.contains("$115k")
    );
    assert!(scene(&page, "wins with").contains("a winner $100,000"));

    let mut cut = Record { abandoned: true, winners: Seats::NONE, ..short_game() };
    cut.years[0].moves.truncate(4);
    cut.years[0].standings.clear();
    assert!(
        scene(&story::page(&cut, Vec::new(), &Commentary::default()).unwrap(), "abandoned")
            .contains("1 $50k lawyer")
    );
}

#[test]
fn a_caption_says_what_a_move_cost_its_victim() {
    let (record, oddsmaker) = (short_game(), Oddsmaker::fitted_to(&[]));
    let mut chances = story::chances_by_step(&record, &oddsmaker).unwrap();
    assert_eq!(chances.last(), Some(&[1.0, 0.0, 0.0, 0.0, 0.0, 0.0]));
    assert!(chances.iter().all(|step| (step.iter().sum::<f32>() - 1.0).abs() < 1e-4));
    // The deal is step 0, and the income comes between the last card and the bail.
    let steps = story::steps_of_moves(&record).unwrap();
    assert_eq!((&steps[..2], &steps[11..13]), (&[1, 2][..], &[12, 14][..]));
    let takeover = steps[4];
    assert!(chances[takeover][0] < chances[takeover - 1][0]);

    (chances[takeover - 1][0], chances[takeover][0]) = (0.45, 0.2);
    let steps = chances.len();
    let page =
        story::page(&record, Vec::new(), &Commentary { chances, ..Commentary::default() }).unwrap();
    assert_eq!(page.matches("data-chances").count(), steps);
    assert_eq!(page.matches("data-scene").count(), steps);
    for caption in [
        "It costs seat 1 $50,000 of this year's income and members worth $40,000. Its chance goes from 45% to 20%.",
        "It costs seat 3 $100,000 of this year's income. Its chance",
        "It costs seats 1 and 2 together $20,000 in cash.",
    ] {
        assert!(page.contains(caption), "{caption}");
    }
}

#[test]
fn the_page_folds_the_changed_rules_away() {
    let page = story::page(&short_game(), Vec::new(), &Commentary::default()).unwrap();
    let (shown, folded) = page.split_once("<details class=\"small\">").unwrap();
    assert!(shown.contains("Game ") && !shown.contains("is dealt 3 cards"));
    assert!(folded.split("</details>").next().unwrap().contains("is dealt 3 cards"));
}

#[test]
fn a_users_text_stays_text() {
    let mut record = short_game();
    record.bots[0] = "</template><script>alert(1)</script>\u{1b}[2J".to_owned();
    record.variant.clone_from(&record.bots[0]);
    let page = story::page(&record, Vec::new(), &Commentary::default()).unwrap();
    assert!(page.contains("&lt;script&gt;alert(1)") && page.matches("<script>").count() == 1);
    assert!(!story::text(&record, Vec::new()).unwrap().contains('\u{1b}'));
}

#[test]
fn any_game_has_a_step_for_every_move() {
    let stream = &mut Stream::new(2);
    for number in 0..25 {
        let rules = random_rules_with_levers(stream);
        let bots = vec!["random".to_owned(); rules.players().get()];
        let mut recorder = Recorder(Record::blank(&rules, 2, "random".into(), bots));
        let dealer = Shuffled::new(Deal::new(2, rules.players(), number));
        let (mut game, mut moves) = (Game::observed(&rules, dealer, &mut recorder), 0);
        while game.ending().is_none() && moves < 120 {
            game.play_observed(random_move(&game.view(), stream), &mut recorder).unwrap();
            moves += 1;
        }
        let text = story::text(&recorder.0, Vec::new()).unwrap();
        assert_eq!(text.matches("\n- Seat ").count(), moves);
        let others =
            ["\n=== Year", "The last card", "Standings"].map(|it| text.matches(it).count());
        let page = story::page(&recorder.0, Vec::new(), &Commentary::default()).unwrap();
        assert_eq!(page.matches("data-scene").count(), moves + others.iter().sum::<usize>() + 1);
    }
}
