//! Tables as pandas writes them: by columns, or as `columns` and `data`. Each row is made an object.

use std::ops::Range;

use super::scan::Cursor;
use crate::input::stream::Stream;

/// The place of a key or a value among the unread bytes.
type Place = Range<usize>;

pub enum TableRows {
    /// The key of each column, and a cursor in it.
    ByColumns(Vec<(Place, Cursor)>),
    Split {
        names: Cursor,
        ids: Option<Cursor>,
        data: Cursor,
    },
}

impl TableRows {
    /// The rows of the whole object at `start`, if it is a table.
    pub fn of(stream: &mut Stream, start: usize) -> Option<Self> {
        let mut table = Cursor::new(stream, start);
        let mut columns = Vec::new();
        while let Some([key, value]) = table.next_member(stream) {
            let is_column = b"[{".contains(&stream.unread()[value.start]) && columns.len() < 1000;
            columns.push((key, is_column.then(|| Cursor::new(stream, value.start))?));
        }
        let list = |name: &str| {
            let (_, list) =
                columns.iter().find(|(key, _)| stream.text(key.clone()).trim_matches('"') == name)?;
            Some(*list).filter(|list| !list.is_in_object)
        };
        if let Some((names, data)) = list("columns").zip(list("data")) {
            return Some(Self::Split { names, ids: list("index"), data });
        }
        let mut lengths =
            columns.iter().map(|&(_, mut column)| std::iter::from_fn(|| column.next_member(stream)).count());
        let length = lengths.next()?;
        lengths.all(|other| other == length).then_some(Self::ByColumns(columns))
    }

    /// The place of the next row's id, which may be empty, and the row.
    pub fn next(&mut self, stream: &mut Stream) -> Option<(Place, Vec<u8>)> {
        let mut id = 0..0;
        let mut members = Vec::new();
        match self {
            Self::ByColumns(columns) => {
                for (key, column) in columns {
                    let [row_key, value] = column.next_member(stream)?;
                    members.push([key.clone(), value]);
                    id = row_key;
                }
            }
            &mut Self::Split { mut names, ref mut ids, ref mut data } => {
                let [_, row] = data.next_member(stream)?;
                let mut values = Cursor::new(stream, row.start);
                while stream.unread()[row.start] == b'['
                    && let Some(([_, key], [_, value])) =
                        names.next_member(stream).zip(values.next_member(stream))
                {
                    members.push([key, value]);
                }
                if let Some([_, row_id]) = ids.as_mut().and_then(|ids| ids.next_member(stream)) {
                    id = row_id;
                }
            }
        }
        let member = |[key, value]: [Place; 2]| {
            let key = stream.text(key);
            [format!("\"{}\":", key.trim_matches('"')).as_bytes(), &stream.unread()[value]].concat()
        };
        let members: Vec<Vec<u8>> = members.into_iter().map(member).collect();
        Some((id, [b"{", &*members.join(&b','), b"}"].concat()))
    }
}
