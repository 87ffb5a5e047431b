//! The search for headers, programs, static libraries and bitcode.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::found::Found;
use crate::items::Item;
use crate::kind::Kind;
use crate::options::Options;
use crate::places::{self, Layout, Place, Places, Stage};
use crate::source::Source;
use crate::sys::{self, FileId};
use crate::{catalog, packages, release, vars};

/// The copies of one item in search order. No work is done beyond the copy asked for.
pub(crate) struct Search<'a> {
    item: &'static Item,
    options: &'a Options,
    file_names: Vec<String>,
    places: Places,
    /// The work left. Each step is replaced by the smaller steps that it consists of.
    steps: VecDeque<Step>,
    seen: Vec<FileId>,
    searched: Vec<Place>,
    problems: Vec<Error>,
}

enum Step {
    Stage(Stage),
    /// The places outside any installation, such as `PATH`.
    System,
    Place(Place),
    Folder(Source, PathBuf),
}

impl<'a> Search<'a> {
    /// Searches everywhere.
    pub fn new(item: &'static Item, options: &'a Options) -> Self {
        let stages = Stage::installations().map(Step::Stage);
        Self::with_steps(item, options, stages.chain([Step::System]).collect())
    }

    /// Searches one installation.
    pub fn within(item: &'static Item, options: &'a Options, place: Place) -> Self {
        Self::with_steps(item, options, [Step::Place(place)].into())
    }

    fn with_steps(item: &'static Item, options: &'a Options, steps: VecDeque<Step>) -> Self {
        Self {
            item,
            options,
            file_names: item.file_names(),
            places: Places::default(),
            steps,
            seen: Vec::new(),
            searched: Vec::new(),
            problems: Vec::new(),
        }
    }

    /// The first copy that has no problem.
    pub fn first_usable(mut self) -> Result<Found> {
        self.find(|found| found.problem.is_none()).ok_or_else(|| self.error())
    }

    fn error(&self) -> Error {
        let Item { kind, name, .. } = self.item;
        let mut text = format!("cannot find the NVIDIA {kind} {name}");
        if let Some(file) = self.file_names.first().filter(|file| file != name) {
            let _ = write!(text, " ({file})");
        }
        if let Some(cuda) = self.options.cuda {
            let _ = write!(text, " for CUDA {cuda}");
        }
        text.push_str("; install it, or set CUDA_HOME to the folder it is installed in");
        for problem in &self.problems {
            let _ = write!(text, "\n  {problem}");
        }
        text.push_str(&packages::advice(*kind, name, self.options.cuda));
        text.push_str("\n  searched:");
        let mut listed = Vec::new();
        for place in &self.searched {
            let mut folders = folders(self.item, place);
            folders.retain(|folder| folder.is_dir());
            if folders.is_empty() {
                folders.push(place.root.clone());
            }
            folders.retain(|folder| !listed.contains(folder));
            for folder in &folders {
                let error = folder.metadata().err().map(|error| error.kind());
                text.push_str(&place.source.line(folder.display(), error));
            }
            listed.extend(folders);
        }
        Error::new(ErrorKind::NotFound, text)
    }

    /// The copy in `folder`, unless it has been handed out already under another path.
    fn look_in(&mut self, source: Source, folder: PathBuf) -> Option<Found> {
        let mut files = self.file_names.iter().map(|name| folder.join(name));
        // A toolkit's root has a folder `compute-sanitizer`, which is not a copy of the program.
        let file = files.find(|file| file.symlink_metadata().is_ok_and(|it| !it.is_dir()))?;
        if let Some(id) = sys::file_id(&file) {
            if self.seen.contains(&id) {
                return None;
            }
            self.seen.push(id);
        }
        let problem = self.problem_of(&file, &folder);
        self.problems.extend(problem.clone());
        let path = if self.item.kind == Kind::Headers { folder } else { file };
        Some(Found { name: self.item.name, path, source, problem })
    }

    fn problem_of(&self, file: &Path, folder: &Path) -> Option<Error> {
        let is_program = self.item.kind == Kind::Program;
        let is_usable = if is_program { vars::is_program(file) } else { file.is_file() };
        if !is_usable {
            return Some(match file.metadata().map(|metadata| metadata.is_file()) {
                Ok(true) => Error::at(file, ErrorKind::LoadFailed, "it is not executable"),
                Ok(false) => Error::at(file, ErrorKind::NotFound, "it is not a file"),
                Err(_) => Error::at(file, ErrorKind::NotFound, "it is a broken link"),
            });
        }
        if self.item.serves_any_cuda {
            return None;
        }
        self.options.check_cuda(file, || {
            // A link such as `/usr/bin/nvcc` belongs to the toolkit that it leads into.
            let of_target = || release::of_folder(self.item.name, sys::real_path(file)?.parent()?);
            release::of_folder(self.item.name, folder).or_else(of_target)
        })
    }
}

impl Iterator for Search<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            let next: Vec<_> = match self.steps.pop_front()? {
                Step::Stage(stage) => {
                    let library = catalog::get(self.item.library);
                    let places = self.places.of(stage, library, self.options);
                    places.into_iter().map(Step::Place).collect()
                }
                Step::System => system_places(self.item).into_iter().map(Step::Place).collect(),
                Step::Place(place) => {
                    let (source, folders) = (place.source, folders(self.item, &place));
                    self.searched.push(place);
                    folders.into_iter().map(|folder| Step::Folder(source, folder)).collect()
                }
                Step::Folder(source, folder) => match self.look_in(source, folder) {
                    Some(found) => return Some(found),
                    None => continue,
                },
            };
            for step in next.into_iter().rev() {
                self.steps.push_front(step);
            }
        }
    }
}

/// The folders of `place` that could hold `item`, best first. They need not exist.
fn folders(item: &Item, place: &Place) -> Vec<PathBuf> {
    let usual = match item.kind {
        Kind::Program if cfg!(windows) => &["bin/x64", "bin/x86_64", "bin"],
        Kind::Program => &["bin"][..],
        Kind::Headers if cfg!(target_arch = "aarch64") => &["include/aarch64-linux-gnu", "include"],
        Kind::Headers => &["include/x86_64-linux-gnu", "include"],
        _ => places::STATIC_FOLDERS,
    };
    let mut folders = if place.is_flat() { vec![place.root.clone()] } else { Vec::new() };
    for prefix in place.prefixes(item.wheel) {
        let mut bases = vec![prefix.clone()];
        if item.kind == Kind::Headers && place.layout != Layout::Site {
            // Conda keeps the toolkit's headers under `targets`, and other projects' in `include`.
            let targets_first = place.source == Source::Conda && !item.is_separate;
            let at = if targets_first { 0 } else { 1 };
            bases.splice(at..at, places::TARGETS.iter().map(|target| join(&prefix, target)));
        }
        for base in &bases {
            for pattern in item.subfolders.iter().chain(usual) {
                if pattern.contains('#') {
                    folders.extend(places::expand(base, pattern));
                } else {
                    folders.push(join(base, pattern));
                }
            }
        }
    }
    folders
}

/// Joins with this platform's separator.
fn join(base: &Path, folder: &str) -> PathBuf {
    folder.split('/').fold(base.into(), |path: PathBuf, part| path.join(part))
}

/// Where `item` may be outside any installation of CUDA.
fn system_places(item: &Item) -> Vec<Place> {
    let mut places = Vec::new();
    if item.kind == Kind::Program {
        let path = vars::list("PATH").into_iter().filter(|folder| folder.is_absolute());
        places.extend(path.map(|folder| Place::folder(Source::System, &vars::absolute(&folder))));
    } else if !cfg!(windows) {
        let prefix = |root| Place { source: Source::System, layout: Layout::Root, root };
        places.extend(["/usr", "/usr/local"].map(PathBuf::from).map(prefix));
    }
    let standalone = item.standalone.iter().flat_map(|pattern| places::on_system(pattern));
    places.extend(standalone.map(|folder| Place::folder(Source::Toolkit, &folder)));
    places
}
