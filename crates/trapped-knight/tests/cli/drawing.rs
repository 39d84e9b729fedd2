//! `draw`, for SVG and PNG.

use crate::Desk;

#[test]
fn the_caption_and_legend_tell_how_the_walk_ends() {
    let cases = [
        (
            "A335844",
            ["Trapped after 528 steps on 33", "smallest unvisited: 21", "block the end"],
            "Not trapped",
        ),
        ("--max-steps 99", ["Not trapped after 99 steps", "stopped on", "start: 1"], "#dd1f26"),
        (
            "--steps 5..50 --mark is_prime(n)",
            ["Steps 5 to 50 are shown", ">is_prime(n)<", "Trapped after 2015"],
            "#dd1f26",
        ),
        (
            "A330189 --versus as-worded",
            ["first differing step, 8: to 25 or 5", "trapped on 273", "trapped on 128"],
            "the same",
        ),
        (
            "--start k --over k=1..99 --max-steps 3000 --report last",
            ["99 start squares", "not trapped within", "others"],
            "by rank",
        ),
    ];
    let desk = Desk::new();
    for (options, present, absent) in cases {
        desk.out(&format!("draw {options} -o a.svg"));
        let svg = desk.read("a.svg");
        assert!(
            present.iter().all(|text| svg.contains(text)) && !svg.contains(absent),
            "{options}"
        );
        desk.out(&format!("draw {options} -o a.PNG --size 300x400 --theme dark"));
        assert_eq!(std::fs::read(desk.path("a.PNG")).unwrap()[16..24], [0, 0, 1, 44, 0, 0, 1, 144]);
    }
}

#[test]
fn svg_stays_small_and_its_paths_short() {
    let desk = Desk::new();
    for (options, most) in [("A335844", 200_000), ("--piece (1,12)", 6_000_000)] {
        desk.out(&format!("draw {options} -o a.svg"));
        let svg = desk.read("a.svg");
        assert!(svg.len() < most, "{options}: {}", svg.len());
        // A point takes at least four characters.
        assert!(svg.lines().all(|line| line.len() < 4 * 32_000));
    }
}

#[test]
fn a_users_text_stays_text() {
    let desk = Desk::new();
    for file in ["a.svg", "a.html"] {
        desk.out(&format!("draw --title '</script><b>\"&§data§\u{1}' --only x<99 -o {file}"));
        let text = desk.read(file);
        assert!(
            text.contains("&lt;/script&gt;&lt;b&gt;&quot;&amp;§data§ <")
                && !text.contains("<b>")
                && !text.contains("x < 99"),
            "{file}"
        );
    }
}

#[test]
fn a_failed_draw_leaves_the_old_file() {
    let cases = [
        ("-o old.jpg", "unknown extension"),
        ("-o old.svg --size 1e9", "the size must be"),
        ("-o old.svg --size 0", "the size must be"),
        ("-o old.svg A329519 --max-steps 2e6", "draw a PNG instead"),
        ("-o old.svg --mark 1/x", "division by zero"),
        ("-o old.svg --steps 3000..4000", "no step is in that range"),
        ("-o old.svg --steps 9..3", "no step is in that range"),
        ("-o old.svg --crop 9e18", "beyond any board"),
        ("-o old.svg --versus A327131", "hexagons"),
        ("-o old.svg A323469", "one value for each start"),
        ("-o old.html A329519 --max-steps 2e6", "too many steps"),
    ];
    let desk = Desk::new();
    for (options, message) in cases {
        let file = options.split(' ').nth(1).unwrap();
        desk.write(file, "precious");
        desk.assert_refuses(&format!("draw {options}"), message);
        assert_eq!(desk.read(file), "precious");
    }
}

#[test]
fn odd_walks_can_be_drawn() {
    let desk = Desk::new();
    for options in [
        "--max-steps 0",
        "--only 0",
        "--last-number 1",
        "--start 1e18 --max-steps 9",
        "--piece (1,1e8) --max-steps 50",
        "--walkers 3 --when-stuck backtrack --max-steps 6000",
        "--crop 500,500,510,505",
        "--size 100",
    ] {
        for file in ["a.svg", "a.png", "a.html"] {
            desk.out(&format!("draw {options} -o {file}"));
        }
        assert!(
            !desk.read("a.svg").contains("NaN") && !desk.read("a.svg").contains("inf"),
            "{options}"
        );
    }
}

#[test]
fn a_plot_has_labelled_axes_and_stays_small() {
    let desk = Desk::new();
    desk.out("draw A335844 --plot -o walk.svg");
    desk.out("draw --piece (1,k) --over k=1..30 --max-steps 1e6 --plot -o sweep.svg");
    desk.out("draw --piece king --max-steps 1e6 --print (n*n*7919)%1000003 --plot -o scatter.svg");
    for (file, words) in [
        ("walk.svg", [">index →<", ">↑ square visited<", ">3000<", "one of 529 terms"]),
        ("sweep.svg", [">k →<", ">↑ steps", ">30<", "walks that were not trapped"]),
        ("scatter.svg", [">index →<", ">1000000<", "one of 1000001 terms", "not trapped after"]),
    ] {
        let plot = desk.read(file);
        assert!(words.iter().all(|word| plot.contains(word)), "{file}: {plot:.3000}");
        assert!(plot.len() < 600_000, "{file}: {}", plot.len());
    }
    desk.out("draw A335844 --plot --print x,y -o plot.png");
    desk.assert_refuses("draw --plot -o plot.html", "SVG or PNG");
    desk.assert_refuses("draw --plot --crop 5 -o plot.svg", "`crop`");
    desk.assert_refuses("draw --plot --terms 0 -o plot.svg", "no terms");
}

#[test]
fn an_entry_that_is_trapped_late_is_drawn_past_its_published_range() {
    let desk = Desk::new();
    desk.out("draw A329519 --size 400 --title whole -o late.png");
    desk.out("draw A329519 --size 400 --title whole --max-steps 1e7 -o limited.png");
    let bytes = |name| std::fs::read(desk.path(name)).unwrap();
    assert!(bytes("late.png") == bytes("limited.png"));
}

#[test]
fn an_animation_plays_for_a_few_seconds_whatever_the_length_of_the_walk() {
    let desk = Desk::new();
    for walk in [
        "A335844",
        "A330189",
        "A328794",
        "--max-steps 5 --size 300",
        "--piece camel --prefer x^2+y^2 --size 300",
    ] {
        desk.out(&format!("draw {walk} -o walk.gif"));
        let bytes = std::fs::read(desk.path("walk.gif")).unwrap();
        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        let mut delays = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert!(frame.buffer.iter().any(|&pixel| Some(pixel) != frame.transparent), "{walk}");
            delays.push(frame.delay);
        }
        assert!(bytes.len() < 2_000_000 && (6..=62).contains(&delays.len()), "{walk}: {delays:?}");
        assert!(
            (600..900).contains(&delays.iter().sum::<u16>()) && delays.last() == Some(&300),
            "{walk}: {delays:?}"
        );
    }
    desk.assert_refuses("draw --start k --over k=1..9 -o map.gif", "show walks");
}

#[test]
fn a_map_over_two_parameters_has_axes_a_scale_and_a_colour_for_open_results() {
    let desk = Desk::new();
    desk.out("draw --piece (m,j) --over m=1..6 --over j=1..m --max-steps 1e5 -o map.svg");
    let map = desk.read("map.svg");
    for words in [
        "m →",
        "↑ j",
        "steps, by rank",
        "one of 21 walks",
        "open: not trapped within the limit (6)",
        "#dd1f26",
    ] {
        assert!(map.contains(words), "{words}");
    }
}
