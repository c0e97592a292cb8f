//! `sudoku book`.

use crate::disguise::disguised;
use crate::seen::{Seen, between};
use crate::*;

const LEVELS: [&str; 4] = ["easy", "medium", "hard", "diabolical"];

fn book(options: &str, puzzles: &[&str]) -> String {
    let run = sudoku(&format!("book {options}"), lines(puzzles));
    assert_eq!((run.err.as_str(), run.exit), ("", 0));
    run.out
}

fn pages(book: &str) -> Vec<&str> {
    book.split("<section").skip(1).collect()
}

/// The grids on the pages of a class, each with the place of its page in the book, from 1.
fn figures<'a>(book: &'a str, class: &str) -> Vec<(usize, &'a str)> {
    let pages = (1..).zip(pages(book)).filter(|(_, page)| between(page, "class=\"", "\"") == class);
    pages
        .flat_map(|(place, page)| page.split("<figure>").skip(1).map(move |figure| (place, figure)))
        .collect()
}

fn levels(puzzles: &[&str]) -> Vec<String> {
    let ratings = sudoku("rate", lines(puzzles)).out;
    ratings.lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
}

#[test]
fn each_puzzle_names_the_page_that_has_its_number_and_its_solution() {
    let cases = [
        ("", 1),
        ("--per-page 1", 13),
        ("--title T --per-page 2", 25),
        ("--title T --sort level --per-page 6 --paper a5", 101),
        ("--sort level --paper letter", 24),
    ];
    for (options, count) in cases {
        let book = book(options, &sample()[..count]);
        let (puzzles, solutions) = (figures(&book, "puzzles"), figures(&book, "solutions"));
        assert_eq!((puzzles.len(), solutions.len()), (count, count));
        let posed = sudoku("show", &book).out;
        let solved = sudoku("solve", &posed).out;
        for (index, (givens, digits)) in posed.lines().zip(solved.lines()).enumerate() {
            let ((_, puzzle), (page, solution)) = (puzzles[index], solutions[index]);
            assert_eq!(Seen::in_picture(puzzle), Seen::of(givens, givens));
            assert_eq!(Seen::in_picture(solution), Seen::of(givens, digits));
            assert_eq!(between(puzzle, "Solution on page ", "<"), page.to_string(), "{options}");
            for figure in [puzzle, solution] {
                assert_eq!(between(figure, "<b>", "<"), (index + 1).to_string());
            }
        }
        for (place, page) in (1..).zip(pages(&book)).filter(|(_, page)| !page.contains("<h1")) {
            assert_eq!(between(page, "<footer>", "<"), format!("{place}"));
            assert!(page.contains("<figure>"));
        }
    }
}

#[test]
fn puzzles_keep_their_order_and_have_the_levels_of_rate() {
    let puzzles = &sample()[..300];
    let book = book("-j2", puzzles);
    let labels =
        Vec::from_iter(figures(&book, "puzzles").iter().map(|(_, text)| between(text, "</b> ", "<")));
    assert_eq!(labels, levels(puzzles));
    sudoku("show", &book).is(puzzles, &[], 0);
}

#[test]
fn sorting_starts_a_page_for_each_level_and_keeps_the_order_within_it() {
    let puzzles = &[&sample()[..100], &[CLASSIC]].concat();
    let book = book("--sort level --no-solutions", puzzles);
    let mut sorted = Vec::from_iter(levels(puzzles).into_iter().zip(puzzles));
    sorted.sort_by_key(|(level, _)| LEVELS.iter().position(|word| word == level));
    assert!(sudoku("show", &book).out.lines().eq(sorted.iter().map(|&(_, &puzzle)| puzzle)));
    assert_eq!(Vec::from_iter(book.split("<h2").skip(1).map(|text| between(text, ">", "<"))), LEVELS);
    for (place, figure) in figures(&book, "puzzles") {
        assert!(pages(&book)[place - 1].contains(&format!(">{}</h", between(figure, "</b> ", "<"))));
    }
    assert!(!book.contains("Solution") && figures(&book, "solutions").is_empty());
}

#[test]
fn the_grids_of_a_page_fit_the_paper_and_all_of_it_reads_back() {
    let papers =
        [("a4", 210.0, 297.0), ("letter", 215.9, 279.4), ("a5", 148.0, 210.0), ("6x9", 152.4, 228.6)];
    let puzzles = &sample()[..13];
    for ((paper, width, height), per_page) in
        papers.iter().flat_map(|&paper| [1, 2, 4, 6].map(|n| (paper, n)))
    {
        let book = book(&format!("--paper {paper} --per-page {per_page}"), puzzles);
        assert!(book.contains(&format!("@page {{ size: {width}mm {height}mm;")));
        for (class, count, words) in [("puzzles", per_page, 10.0), ("solutions", 12, 5.0)] {
            let style = between(&book, &format!(".{class} > div"), "}");
            let number = |start, end| between(style, start, end).parse::<f32>().unwrap();
            let (rows, columns) = (number(": repeat(", ","), number("/ repeat(", ","));
            let side: f32 = between(between(style, "/", ";"), ", ", "mm").parse().unwrap();
            let figures = figures(&book, class);
            assert_eq!(figures.iter().filter(|(page, _)| *page == figures[0].0).count(), count);
            assert_eq!(rows * columns, count as f32);
            let (across, down) =
                (columns * side + (columns - 1.0) * number("gap: ", "mm"), rows * (side + words));
            assert!(side > 30.0 && across < width - 31.0 && down < height - 41.0, "{paper} {style}");
        }
        sudoku("show", &book).is(puzzles, &[], 0);
    }
}

#[test]
fn a_title_stays_text_and_the_book_stands_alone() {
    let book = book(&format!("--title -</title><script>&amp;\"é{SIX}"), &[CLASSIC]);
    let title = format!(">-&lt;/title&gt;&lt;script&gt;&amp;amp;&quot;é{SIX}</");
    assert!(book.contains(&format!("{title}title>")) && pages(&book)[0].contains(&format!("{title}h1>")));
    assert!(book.starts_with("<!DOCTYPE html>") && book.ends_with("</html>\n"));
    assert!(["<script", "src=", "href=", "url("].iter().all(|link| !book.contains(link)));
    sudoku("show", &book).is(&[CLASSIC], &[], 0);
    assert_eq!(sudoku("book --title=", CLASSIC).exit, 2);
}

#[test]
fn every_bad_puzzle_is_named_and_nothing_is_written() {
    let no_book = "sudoku: no book was written";
    let causes = [
        "sudoku: <stdin>:1: solved: the grid has no empty cell",
        "sudoku: <stdin>:3: multiple: the puzzle has more than one solution",
        "sudoku: <stdin>:4: unsolvable: the puzzle has no solution",
        "sudoku: <stdin>:5: conflict: 5 is given twice in row 1, at r1c1 and r1c3",
        no_book,
    ];
    sudoku("book", lines(&[SOLVED, CLASSIC, SIX, UNSOLVABLE, CONFLICT])).is(&[], &causes, 1);
    let cut = "sudoku: <stdin>:1001: malformed: 80 cells, expected 81";
    sudoku("book", lines(&sample()) + SHORT).is(&[], &[cut, no_book], 2);
    let unread = sudoku("book puzzles/classic.txt no-such-file.txt", "");
    assert_eq!((unread.out.as_str(), unread.exit), ("", 2));
    assert_eq!(sudoku("book", "").out, "");
}

#[test]
fn a_copy_gets_a_warning_that_names_both_and_stays_in_the_book() {
    let disguised = disguised(CLASSIC, &mut fastrand::Rng::with_seed(1));
    let run = sudoku("book puzzles/classic.txt -", lines(&[sample()[0], &disguised, CLASSIC]));
    let warnings = [
        "sudoku: <stdin>:2: warning: a disguised copy of the puzzle at puzzles/classic.txt:1",
        "sudoku: <stdin>:3: warning: a copy of the puzzle at puzzles/classic.txt:1",
    ];
    assert_eq!((run.err, run.exit, figures(&run.out, "puzzles").len()), (lines(&warnings), 0, 4));
}

#[test]
fn the_wider_margin_is_at_the_spine() {
    let book = book("", &[CLASSIC]);
    // The padding is at the top, the right, the bottom and the left.
    assert!(between(&book, "(odd) { padding: 12mm 12mm ", ";").ends_with(" 20mm"));
    assert!(between(&book, "(even) { padding: 12mm 20mm ", ";").ends_with(" 12mm"));
}

#[test]
fn a_small_page_has_fewer_puzzles_and_a_long_title_smaller_letters() {
    let count = |paper| pages(&book(&format!("--no-solutions --paper {paper}"), &sample()[..8])).len();
    assert_eq!(["a4", "letter", "a5", "6x9"].map(count), [2, 2, 4, 4]);
    let size = |letters| {
        let book = book(&format!("--paper a5 --title {}", "W".repeat(letters)), &[CLASSIC]);
        between(pages(&book)[0], "font-size: ", "mm").parse::<f32>().unwrap()
    };
    assert!(size(1) == size(10) && size(10) > size(20));
    // Squares of that size cover less than half of the page.
    assert!(size(3000).powi(2) * 3000.0 < 148.0 * 210.0 / 2.0);
}

#[test]
fn statistics_count_the_levels() {
    let stats = sudoku("book --stats", lines(&[CLASSIC, SIX, SHORT])).err;
    assert!(stats.contains("3 (1 easy, 0 medium, 0 hard, 0 diabolical, 1 refused, 1 malformed)"), "{stats}");
}
