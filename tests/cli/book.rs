//! `sudoku book`.

use crate::disguise::disguised;
use crate::picture_reader::{Seen, between};
use crate::*;

const LEVELS: [&str; 4] = ["Easy", "Medium", "Hard", "Diabolical"];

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
    let level =
        |line: &str| LEVELS.iter().find(|level| line.ends_with(&level.to_lowercase())).unwrap().to_string();
    ratings.lines().map(level).collect()
}

#[test]
fn each_puzzle_names_the_page_that_has_its_number_and_its_solution() {
    let cases = [
        ("", 1),
        ("--per-page 1", 13),
        ("--title T --per-page 2", 25),
        ("--title T --sort level --per-page 6 --paper a5", 101),
        ("--sort level --paper letter", 24),
        ("--title T --front README.md --sort rating --large-print", 9),
        ("--sheet --title T --solutions-per-page 1", 5),
        ("--solutions-per-page 4 --first-number 99", 9),
    ];
    for (options, count) in cases {
        let book = book(options, &sample()[..count]);
        let (puzzles, solutions) = (figures(&book, "puzzles"), figures(&book, "solutions"));
        assert_eq!((puzzles.len(), solutions.len()), (count, count));
        let first = if options.contains("--first-number") { 99 } else { 1 };
        let posed = sudoku("show", &book).out;
        let solved = sudoku("solve", &posed).out;
        for (index, (givens, digits)) in posed.lines().zip(solved.lines()).enumerate() {
            let ((_, puzzle), (page, solution)) = (puzzles[index], solutions[index]);
            assert_eq!(Seen::in_picture(puzzle), Seen::of(givens, givens));
            assert_eq!(Seen::in_picture(solution), Seen::of(givens, digits));
            assert_eq!(between(puzzle, "Solution on page ", "<"), page.to_string(), "{options}");
            for figure in [puzzle, solution] {
                assert_eq!(between(figure, "<b>", "<"), (index + first).to_string());
            }
        }
        for (place, page) in (1..).zip(pages(&book)).filter(|(_, page)| page.contains("<div>")) {
            assert_eq!(between(page, "<footer>", "<"), format!("{place}"));
            assert!(place % 2 == 1 || !page.contains("<h2>") || options.contains("--sheet"), "{options}");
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
    assert_eq!(Vec::from_iter(book.split("<h2").skip(2).map(|text| between(text, ">", "<"))), LEVELS);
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
        let book = book(&format!("--paper {paper} --per-page {per_page} --solutions-per-page 12"), puzzles);
        assert!(book.contains(&format!("@page {{ size: {width}mm {height}mm;")));
        for (class, count, words) in [("puzzles", per_page, 10.0), ("solutions", 12, 5.0)] {
            let style = between(&book, &format!("\n.{class} > div {{"), "}");
            let number = |start, end| between(style, start, end).parse::<f32>().unwrap();
            let (rows, columns) = (number(": repeat(", ","), number("/ repeat(", ","));
            let side: f32 = between(style.split_once('/').unwrap().1, ", ", "mm").parse().unwrap();
            let figures = figures(&book, class);
            assert_eq!(figures.iter().filter(|(page, _)| *page == figures[0].0).count(), count);
            assert_eq!(rows * columns, count as f32);
            let (across, down) = (columns * side + (columns - 1.0) * 4.0, rows * (side + words));
            assert!(side > 30.0 && across < width - 31.0 && down < height - 41.0, "{paper} {style}");
        }
        sudoku("show", &book).is(puzzles, &[], 0);
    }
}

#[test]
fn a_title_stays_text_and_the_book_stands_alone() {
    let book = book(&format!("--title -</title><script>&amp;\"é{SIX}"), &[CLASSIC]);
    let title = format!(">-&lt;/title&gt;&lt;script&gt;&amp;amp;&quot;é{SIX}</");
    assert!(book.contains(&format!("{title}title>")));
    assert!(pages(&book)[0].replace(" <br>", "").contains(&format!("{title}h1>")));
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
        "sudoku: <stdin>:4: unsolvable: the puzzle has no solution; `sudoku hint` looks for the typo",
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
    let run = |letters| sudoku(&format!("book --paper a5 --title {}", "W".repeat(letters)), CLASSIC);
    let size = |letters| between(pages(&run(letters).out)[0], "font-size: ", "pt").parse::<f32>().unwrap();
    assert!(size(1) == size(5) && size(5) > size(15) && size(15) > size(500));
    run(3000).is(&[], &["sudoku: cannot print the title: it is too long for the page"], 2);
}

fn classes(book: &str) -> String {
    Vec::from_iter(pages(book).iter().map(|page| between(page, "class=\"", "\""))).join(" ")
}

#[test]
fn a_book_has_front_matter_and_blank_pages_and_a_sheet_has_none() {
    let four = &sample()[..4];
    assert_eq!(classes(&book("--title T", four)), "title blank puzzles blank solutions blank");
    assert_eq!(classes(&book("--title T --imprint I --no-solutions", four)), "title imprint puzzles blank");
    assert_eq!(classes(&book("--title T --per-page 2 --no-solutions", four)), "title blank puzzles puzzles");
    assert_eq!(classes(&book("", four)), "puzzles blank solutions");
    assert_eq!(classes(&book("--title T --sheet", four)), "puzzles solutions");
    for options in ["", "--paper a5", "--sort level", "--large-print --paper letter"] {
        let sheet = book(&format!("--title Club --author Us --sheet --no-solutions {options}"), four);
        assert_eq!(classes(&sheet), "puzzles");
        assert!(pages(&sheet)[0].contains(">Club</h1>") && pages(&sheet)[0].contains(">Us</p>"));
    }
}

#[test]
fn the_contents_name_the_page_of_each_section_in_the_chosen_language() {
    let book = book("--title T --sort level --lang de --front README.md", &sample()[..30]);
    assert!(book.contains(r#"<html lang="de">"#) && book.contains("Lösung auf Seite"));
    let pages = pages(&book);
    let contents = pages.iter().find(|page| page.contains("<h2>Inhalt</h2>")).unwrap();
    let lines = Vec::from_iter(contents.split("<p>").skip(1));
    assert_eq!(lines.len(), book.matches("<h2>").count() - 1);
    for line in lines {
        let page: usize = between(line, "</span>", "<").parse().unwrap();
        assert!(line.starts_with(between(pages[page - 1], "<h2>", "<")), "{line}");
    }
}

#[test]
fn front_matter_runs_over_pages_and_keeps_every_word_as_text() {
    let words = "<i>one</i> & two\r\n".repeat(900);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{feff}# The <rules>\r\n{words}\r\n{SIX}\r\n- an item")).unwrap();
    let book = book(&format!("--front {}", file.path().display()), &[CLASSIC]);
    assert!(classes(&book).starts_with("text text text") && book.contains(">The &lt;rules&gt;</h3>"));
    assert_eq!(book.matches("&lt;i&gt;one&lt;/i&gt; ").count(), 900);
    assert!(book.contains("<br>- an item</p>"));
    // So many lines of 11 pt fit on A4.
    assert!(pages(&book).iter().all(|page| page.matches("<br>").count() < 45));
    sudoku("show", &book).is(&[CLASSIC], &[], 0);
    assert_eq!(sudoku("book --front no-such-file", CLASSIC).exit, 2);
}

/// The lines of each heading and paragraph on a page of a book on A5.
fn lines_on_page(page: usize, options: &[&str]) -> Vec<Vec<String>> {
    let output = command("book puzzles/classic.txt --paper a5").args(options).output().unwrap();
    let book = String::from_utf8(output.stdout).unwrap();
    let elements = pages(&book)[page - 1].split(" dir=").skip(1);
    elements.map(|text| between(text, ">", "</").split(" <br>").map(str::to_owned).collect()).collect()
}

#[test]
fn the_title_page_has_balanced_lines_with_no_word_alone() {
    let title = "The Big Book of Rainy Day Sudoku";
    let subtitle = "Two hundred puzzles for the <long> evenings of winter";
    let lines = lines_on_page(1, &["--title", title, "--subtitle", subtitle, "--author", "A. Setter"]);
    assert_eq!(lines[0], ["The Big Book of", "Rainy Day Sudoku"]);
    assert_eq!(lines[1], ["Two hundred puzzles for the", "&lt;long&gt; evenings of winter"]);
    assert_eq!(lines[2], ["A. Setter"]);
    assert_eq!(lines_on_page(1, &["--title", "Rainy Day Sudoku"]), [["Rainy Day Sudoku"]]);
    // To keep these together, the letters would have to be tiny.
    let long_words = ["Donaudampfschifffahrt", "Kapitänsrätselbuch"];
    assert_eq!(lines_on_page(1, &["--title", &long_words.join(" ")]), [long_words]);
}

#[test]
fn the_items_of_a_list_and_the_lines_of_the_imprint_are_set_close() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let long_item = format!("2. {}", "word ".repeat(14));
    std::fs::write(&file, format!("The\nrules:\n\n1. One\nmore\n{long_item}\n\nThe end")).unwrap();
    let front = lines_on_page(1, &["--front", file.path().to_str().unwrap()]);
    assert_eq!(Vec::from_iter(front.iter().map(Vec::len)), [1, 3, 1]);
    assert_eq!([&front[0][0], &front[1][0]], ["The rules:", "1. One more"]);
    assert!(front[1][2].starts_with("\u{a0}\u{a0}\u{a0}\u{a0}word"), "the rest of an item is indented");
    let imprint = lines_on_page(2, &["--title", "T", "--imprint", "© Us\nISBN 1\n\nPrinted here"]);
    assert_eq!(imprint, [vec!["© Us", "ISBN 1"], vec!["Printed here"]]);
}

#[test]
fn a_large_print_puzzle_is_as_wide_as_the_margins_allow() {
    for (paper, side) in [("a4", 178.0), ("letter", 183.9), ("a5", 116.0), ("6x9", 120.4)] {
        let book = book(&format!("--large-print --paper {paper}"), &[CLASSIC]);
        assert!(between(&book, "\n.puzzles > div {", "}").contains(&format!("repeat(1, {side:.2}mm)")));
    }
}

#[test]
fn letter_paper_may_be_named_by_its_size() {
    assert_eq!(book("--paper 8.5x11", &[CLASSIC]), book("--paper letter", &[CLASSIC]));
}

#[test]
fn sorting_by_rating_ramps_up() {
    let book = book("--sort rating", &sample()[..60]);
    let ratings = sudoku("rate", &book).out;
    assert!(ratings.lines().count() == 60 && ratings.lines().map(|line| &line[..3]).is_sorted(), "{ratings}");
}

#[test]
fn no_line_is_thin_and_no_large_print_is_small() {
    for paper in ["a4", "letter", "a5", "6x9"] {
        for (options, least) in [("", 9.0), ("--large-print", 16.0), ("--large-print --sheet", 16.0)] {
            let book = book(&format!("--title T --author A --paper {paper} {options}"), &[CLASSIC]);
            let number = |text: &str, start, end| between(text, start, end).parse::<f32>().unwrap();
            for class in ["puzzles", "solutions"] {
                let style = between(&book, &format!("\n.{class} > div {{"), "}").split_once('/').unwrap().1;
                let points = number(style, ", ", "mm") / 548.0 * 72.0 / 25.4;
                let figure = figures(&book, class)[0].1;
                assert!(number(figure, "stroke-width=\"", "\"") * points >= 0.75);
                assert!(number(figure, "font-size=\"", "\"") * points >= least, "{paper} {options}");
            }
            let sizes = book
                .split("font-size: ")
                .chain(book.split("font: "))
                .filter_map(|rest| rest.split_once("pt"));
            assert!(sizes.filter_map(|(size, _)| size.parse::<f32>().ok()).all(|size| size >= least));
        }
    }
    let crowded = sudoku("book --large-print --solutions-per-page 12", CLASSIC).err;
    assert_eq!(crowded, "sudoku: warning: with so many grids on a page, digits are 12.0 pt\n");
}

#[test]
fn puzzles_with_one_solved_grid_get_a_warning_that_names_both() {
    let other = disguised(&format!(".{}", &SOLVED[1..]), &mut fastrand::Rng::with_seed(1));
    let warning =
        "sudoku: <stdin>:3: warning: the same solved grid, perhaps disguised, as the puzzle at <stdin>:1";
    assert_eq!(sudoku("book", lines(&[CLASSIC, sample()[0], &other])).err, lines(&[warning]));
}

#[test]
fn statistics_count_the_levels() {
    let stats = sudoku("book --stats", lines(&[CLASSIC, SIX, SHORT])).err;
    assert!(stats.contains("3 (1 easy, 0 medium, 0 hard, 0 diabolical, 1 refused, 1 malformed)"), "{stats}");
}
