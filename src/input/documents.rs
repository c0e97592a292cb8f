//! Which parts of a JSON value are records, and the fields of each.

use std::collections::BTreeSet;

use super::fault::Fault;
use super::parts::{Member, array_grid, elements, get, members, string};
use super::prose::{grid_in_field, grids_in};
use super::roles::{Field, Name};

/// The fields of one record.
pub struct Entry<'a> {
    pub fields: Vec<Field<'a>>,
    /// The record's own value. A row of a table by columns has none.
    pub value: Option<&'a str>,
    pub members: Vec<Member<'a>>,
    /// The key of the record in its document, if that is more than its position.
    pub id: Option<&'a str>,
}

impl<'a> Entry<'a> {
    fn of(value: &'a str, fields: Vec<Field<'a>>) -> Self {
        Self { fields, value: Some(value), members: Vec::new(), id: None }
    }

    pub fn missing(value: &'a str) -> Self {
        Self::of(value, vec![Field::damaged(Fault::Missing)])
    }

    /// Adds the members that hold no grid, as fields.
    pub fn add_other_members(&mut self) {
        // An object with more members is a map of puzzles.
        for &(key, value) in self.members.iter().take(1000) {
            let span = value.as_bytes().as_ptr_range();
            if !self.fields.iter().any(|field| span.contains(&field.text.as_ptr())) {
                self.fields.push(Field::new(Name { text: string(key), ..Name::default() }, value, None));
            }
        }
    }
}

/// Collects the records of a value.
pub struct RecordFinder<'a> {
    pub column: Option<&'a str>,
    pub entries: Vec<Entry<'a>>,
}

impl<'a> RecordFinder<'a> {
    /// A record is the largest object in which no name has two grids, or an element of a list of grids.
    pub fn add(&mut self, value: &'a str, name: &Name<'a>) {
        if value.starts_with('{') {
            return self.add_object(Some(value), members(value));
        }
        if let Some(grid) = array_grid(value) {
            return self.entries.push(Entry::of(value, vec![Field::new(name.clone(), value, Some(grid))]));
        } else if value.starts_with('[') {
            return self.add_list(value, name);
        }
        let mut fields = self.fields(value, name);
        if fields.is_empty() && value.len() >= 40 && !value.contains(' ') {
            fields = grids_in(&string(value));
        }
        if !fields.is_empty() {
            self.entries.push(Entry::of(value, fields));
        }
    }

    fn add_list(&mut self, list: &'a str, name: &Name<'a>) {
        let elements = elements(list);
        if !elements.is_empty() && elements.iter().all(|element| speech(&members(element)).is_some()) {
            let chat = self.fields(list, &Name::default());
            return self.entries.push(Entry::of(list, chat));
        }
        // Among numbers and short words, a `null` is just another field.
        let is_uniform =
            elements.iter().all(|element| element.len() >= 40 || promises_puzzle(element.as_bytes()));
        let start = self.entries.len();
        for element in elements {
            let before = self.entries.len();
            self.add(element, name);
            let is_gap = before > start && self.entries.len() == before;
            if is_gap && is_uniform && promises_puzzle(element.as_bytes()) {
                self.entries.push(Entry::missing(element));
            }
        }
        // A puzzle and its solution in a list of their own are one record.
        if let [puzzle, solutions @ ..] = &self.entries[start..]
            && let [puzzle] = &puzzle.fields[..]
            && !solutions.is_empty()
            && !list.contains('{')
            && !puzzle.is_full()
            && solutions
                .iter()
                .all(|other| other.fields[0].is_full() && other.fields[0].follows(puzzle.cells()))
        {
            let fields = self.entries.drain(start..).flat_map(|entry| entry.fields).collect();
            self.entries.push(Entry::of(list, fields));
        }
    }

    fn add_object(&mut self, value: Option<&'a str>, members: Vec<Member<'a>>) {
        if let Some(rows) = self.as_rows(&members) {
            for (position, (id, row)) in rows.into_iter().enumerate() {
                self.add_with_id(id, position, |document| document.add_object(None, row));
            }
            return;
        }
        let mut fields = Vec::new();
        self.collect_members(&members, &Name::default(), &mut fields);
        let is_own_puzzle = |field: &Field| {
            let is_alone =
                || fields.iter().filter(|other| other.name.text == field.name.text).nth(1).is_none();
            field.name.is_puzzle() && is_alone() && get(&members, &field.name.text).is_some()
        };
        let mut names = BTreeSet::new();
        if fields.iter().any(is_own_puzzle) || fields.iter().all(|field| names.insert(&field.name.text)) {
            if fields.iter().any(Field::counts) {
                self.entries.push(Entry { fields, value, members, id: None });
            }
            return;
        }
        for (position, (key, member)) in members.into_iter().enumerate() {
            let id = member.starts_with('{').then_some(key);
            self.add_with_id(id, position, |document| document.add(member, &document.name(key)));
        }
    }

    fn add_with_id(&mut self, id: Option<&'a str>, position: usize, add: impl FnOnce(&mut Self)) {
        let start = self.entries.len();
        add(self);
        if let [entry] = &mut self.entries[start..] {
            entry.id = id.filter(|id| id.trim_matches('"').parse() != Ok(position));
        }
    }

    /// The ids and rows of a table by columns, or of one with `columns` and `data`.
    fn as_rows(&self, table: &[Member<'a>]) -> Option<Vec<(Option<&'a str>, Vec<Member<'a>>)>> {
        let list = |key| get(table, key).filter(|list| list.starts_with('[') && array_grid(list).is_none());
        if let Some((names, data)) = list("columns").zip(list("data")) {
            let names = elements(names);
            let mut ids = elements(get(table, "index").unwrap_or_default()).into_iter();
            let row = |row| (ids.next(), names.iter().copied().zip(elements(row)).collect());
            return Some(elements(data).into_iter().map(row).collect());
        }
        if !table.iter().all(|(_, column)| column.starts_with(['[', '{'])) {
            return None;
        }
        let cells =
            |column| elements(column).into_iter().map(|cell| ("", cell)).chain(members(column)).collect();
        let columns: Vec<Vec<Member>> = table.iter().map(|&(_, column)| cells(column)).collect();
        let is_grid = |cell: &str| cell.starts_with('"') && cell.len() > 80 || array_grid(cell).is_some();
        let has_grids = |(&(key, _), cells): (&Member<'a>, &Vec<Member>)| {
            self.name(key).has_role() && cells.iter().any(|(_, cell)| is_grid(cell))
        };
        let is_even = columns.iter().all(|cells| cells.len() == columns[0].len());
        let has_inner_names = || columns.iter().flatten().any(|(key, _)| self.name(key).has_role());
        if !is_even || !table.iter().zip(&columns).any(has_grids) || has_inner_names() {
            return None;
        }
        let cells_at =
            |index: usize| table.iter().zip(&columns).map(move |((key, _), cells)| (*key, cells[index].1));
        let id_at = |index: usize| Some(columns[0][index].0).filter(|id| !id.is_empty());
        Some((0..columns[0].len()).map(|index| (id_at(index), cells_at(index).collect())).collect())
    }

    fn name(&self, key: &'a str) -> Name<'a> {
        Name::new(string(key), self.column)
    }

    fn fields(&self, value: &'a str, name: &Name<'a>) -> Vec<Field<'a>> {
        let mut fields = Vec::new();
        self.collect(value, name, &mut fields);
        fields
    }

    /// Adds every grid in a value under its nearest name, and every field whose name promises one.
    fn collect(&self, value: &'a str, name: &Name<'a>, fields: &mut Vec<Field<'a>>) {
        let start = fields.len();
        let grid = match value.as_bytes()[0] {
            b'"' => grid_in_field(name, &string(value)),
            _ => array_grid(value),
        };
        if grid.is_none() && value.starts_with(['[', '{']) {
            let mut inner = Vec::new();
            self.collect_members(&members(value), name, &mut inner);
            for element in elements(value) {
                self.collect(element, name, &mut inner);
            }
            // Of a chat, only the last puzzle and the last reply count.
            if inner.iter().any(|field| field.name.text == "user") && value.starts_with('[') {
                let puzzle =
                    inner.iter().rposition(|field| field.name.text == "user" && field.grid.is_some());
                let reply = inner.iter().rposition(|field| field.name.text == "assistant");
                let mut indices = (0..).map(Some);
                inner.retain(|_| indices.next().is_some_and(|index| index == puzzle || index == reply));
            }
            fields.extend(
                inner.into_iter().filter(|field| field.grid.is_some() || field.name.text != name.text),
            );
        }
        if grid.is_some() || fields.len() == start && (name.is_answer() || name.is_puzzle()) {
            fields.push(Field::new(name.clone(), value, grid));
        }
    }

    fn collect_members(&self, members: &[Member<'a>], outer: &Name<'a>, fields: &mut Vec<Field<'a>>) {
        let speech = speech(members).map(|speech| [speech]);
        for &(key, value) in speech.as_ref().map_or(members, |speech| speech) {
            let name = self.name(key);
            // The `answer` within a `response` is the response, and its reasoning is not.
            if outer.is_attempt()
                && ["think", "thought", "reason"].iter().any(|word| name.text.starts_with(word))
            {
                continue;
            }
            let inherits = outer.is_attempt() && !outer.is_common && !name.is_puzzle()
                || (outer.is_answer() || outer.is_puzzle()) && !name.has_role();
            self.collect(value, if inherits { outer } else { &name }, fields);
        }
    }
}

/// Whether an element of a list of puzzles stands in the place of one.
pub fn promises_puzzle(element: &[u8]) -> bool {
    matches!(element, [b'{', ..] | b"null" | b"\"\"")
}

/// The speaker and the content, if the members are those of a message in a chat.
pub fn speech<'a>(members: &[Member<'a>]) -> Option<Member<'a>> {
    Some((get(members, "role").filter(|role| role.starts_with('"'))?, get(members, "content")?))
}
