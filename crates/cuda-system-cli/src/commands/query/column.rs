//! From the names on the command line to the columns of the table.

use cuda_system::query::{self, Query, Scope};

use super::fields;
use super::source::{Field, Unit};
use crate::output::Usage;

/// The one field of `nvidia-smi` that no public call of NVML gives.
const LEFT_OUT: &str = "pcie.link.gen.hostmax";
/// How alike two names must be, from 0 to 1, for one to be taken for a misspelling of the other.
const ALIKE: f64 = 0.6;

/// What there is a row for.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Gpus,
    Processes,
}

#[derive(Clone)]
pub struct Column {
    pub title: String,
    pub unit: Unit,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Time,
    Index,
    Field(&'static Field),
    /// A reading of the catalogue, and a JSON pointer into it.
    Reading(&'static Query, String),
    Pid,
    ProcessName,
    ProcessMemory,
}

/// A field's names, its unit and its content. The first name is its title.
type Known = (&'static str, Unit, Content);

impl Subject {
    /// `nvidia-smi`'s fields.
    fn fields(self) -> Vec<Known> {
        let mut known = vec![("timestamp", None, Content::Time)];
        if self == Subject::Gpus {
            known.push(("index", None, Content::Index));
            known.extend(fields::all().map(|it| (it.names, it.unit, Content::Field(it))));
            return known;
        }
        for name in ["gpu_name", "gpu_bus_id", "gpu_serial", "gpu_uuid"] {
            let field = fields::all().find(|field| is_among(name, field.names));
            known.extend(field.map(|field| (name, None, Content::Field(field))));
        }
        known.extend([
            ("pid", None, Content::Pid),
            ("process_name name", None, Content::ProcessName),
            ("used_gpu_memory used_memory", Some("MiB"), Content::ProcessMemory),
        ]);
        known
    }

    /// The columns for a list of names with commas.
    pub fn columns(self, list: &str) -> Result<Vec<Column>, Usage> {
        let known = self.fields();
        let column = |name: &str| {
            if let Some((names, unit, content)) = known.iter().find(|it| is_among(name, it.0)) {
                let title = names.split(' ').next().unwrap_or(name).to_owned();
                return Ok(Column { title, unit: *unit, content: content.clone() });
            }
            let (head, pointer) = name.split_at(name.find('/').unwrap_or(name.len()));
            let query = readings()
                .find(|it| it.name().eq_ignore_ascii_case(head))
                .ok_or_else(|| self.unknown(name))?;
            let content = Content::Reading(query, pointer.to_owned());
            Ok(Column { title: name.to_owned(), unit: None, content })
        };
        list.split(',').map(str::trim).map(column).collect()
    }

    fn unknown(self, name: &str) -> Usage {
        if name == LEFT_OUT {
            return Usage(format!("{name} is left out: no public call of NVML gives it"));
        }
        let known = self.fields();
        let names = known.iter().flat_map(|it| it.0.split(' ')).chain(readings().map(Query::name));
        let help = match self {
            Subject::Gpus => "--help-query-gpu",
            Subject::Processes => "--help-query-compute-apps",
        };
        Usage(match most_alike(name, names) {
            Some(meant) => format!("there is no field {name:?}: did you mean {meant:?}?"),
            None => format!("there is no field {name:?}: {help} lists them"),
        })
    }

    /// The list of fields. As in `nvidia-smi`'s, a line that begins with a quote has one's names.
    pub fn help(self) -> Vec<String> {
        let mut lines =
            vec!["The fields of nvidia-smi, with their aliases:".to_owned(), String::new()];
        for (names, ..) in self.fields() {
            lines.push(format!("\"{}\"", names.replace(' ', "\" or \"")));
        }
        let heading = "The readings of a GPU in the catalogue. NAME/PART is a part of one:";
        lines.extend([String::new(), heading.to_owned(), String::new()]);
        lines.extend(readings().map(|query| format!("  {}: {}", query.name(), query.meaning())));
        lines
    }
}

fn readings() -> impl Iterator<Item = &'static Query> {
    query::all().filter(|query| query.scope() != Scope::Slice)
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

fn most_alike<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.chars().take(100).collect::<String>().to_lowercase();
    let score = |it: &str| {
        let likeness = strsim::normalized_damerau_levenshtein(&name, it);
        if is_short_for(&name, it) { likeness + 1.0 } else { likeness }
    };
    let scored = known.map(|it| (score(it), it));
    scored.filter(|it| it.0 >= ALIKE).min_by(|a, b| b.0.total_cmp(&a.0)).map(|it| it.1)
}

/// Whether each word of `name` begins a word of `full`, as with `gpu_util` and `utilization.gpu`.
fn is_short_for(name: &str, full: &str) -> bool {
    let begins_a_word = |start: &str| full.split(['.', '_']).any(|it| it.starts_with(start));
    name.split(['.', '_']).all(|word| word.len() > 1 && begins_a_word(word))
}
