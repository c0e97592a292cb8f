//! The book's own words, in each language.

use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    En,
    De,
    Fr,
    Es,
}

pub struct Words {
    /// The value of the `lang` attribute.
    pub code: &'static str,
    pub contents: &'static str,
    pub puzzles: &'static str,
    pub solutions: &'static str,
    /// The page's number follows.
    pub solution_on_page: &'static str,
    /// From the easiest.
    pub levels: [&'static str; 4],
}

impl Language {
    #[rustfmt::skip]
    pub fn words(self) -> Words {
        let [code, contents, puzzles, solutions, solution_on_page, levels @ ..] = [
            ["en",               "de",               "fr",            "es"],
            ["Contents",         "Inhalt",           "Sommaire",      "Índice"],
            ["Puzzles",          "Rätsel",           "Grilles",       "Sudokus"],
            ["Solutions",        "Lösungen",         "Solutions",     "Soluciones"],
            ["Solution on page", "Lösung auf Seite", "Solution page", "Solución en pág."],
            ["Easy",             "Leicht",           "Facile",        "Fácil"],
            ["Medium",           "Mittel",           "Moyen",         "Medio"],
            ["Hard",             "Schwer",           "Difficile",     "Difícil"],
            ["Diabolical",       "Teuflisch",        "Diabolique",    "Diabólico"],
        ].map(|row| row[self as usize]);
        Words { code, contents, puzzles, solutions, solution_on_page, levels }
    }
}
