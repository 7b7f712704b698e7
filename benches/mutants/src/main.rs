//! The mutation benchmark: how many planted faults each mix finds. See `docs/finding-bugs.md`.

mod cases;
mod climb;
mod designs;
mod fault;
mod grid;
mod proofs;
mod trial;

use std::process::ExitCode;

use climb::Climb;
use fault::{Fault, Probe};
use trial::Solver;

const USAGE: &str = "\
usage: mutants [COMMAND] [--half tuning|held-out|both] [--seed N] [--cases N] [SOURCE...]

  table        the faults found against the cases run (the default)
  list         the first case that shows each fault
  prove        add proofs for faults that have none, from the sources; with --climbs N, also by
               climbing towards each limit from the first N cases
  strain SITE  for every 300 cases, climb to a grid that uses much at a site, such as logic/Rounds
  serve SITE   answer grid lines with no fault on, and give the use at a site as `loops=`

A SOURCE is options for `ninefold generate` in one word, such as '--family sparse'.";

const SOURCES: [&str; 6] = [
    "--family minimal",
    "--mix easy",
    "--mix published",
    "--mix adversarial",
    "--mix v1",
    "--mix deep",
];

/// The cases from which `strain` chooses the start of one climb.
const STARTS: usize = 300;

struct Options {
    command: fn(&Options) -> Result<(), String>,
    /// Whether to run the tuning half, and the held-out half.
    halves: [bool; 2],
    seed: u64,
    cases: usize,
    climbs: usize,
    site: String,
    sources: Vec<String>,
}

fn options() -> Option<Options> {
    let mut options = Options {
        command: table,
        halves: [false, true],
        seed: 1,
        cases: 200_000,
        climbs: 0,
        site: String::new(),
        sources: vec![],
    };
    let mut words = std::env::args().skip(1);
    while let Some(word) = words.next() {
        match word.as_str() {
            "table" => options.command = table,
            "list" => options.command = list,
            "prove" => options.command = prove,
            "strain" => (options.command, options.site) = (strain, words.next()?),
            "serve" => (options.command, options.site) = (serve, words.next()?),
            "--climbs" => options.climbs = words.next()?.parse().ok()?,
            "--seed" => options.seed = words.next()?.parse().ok()?,
            "--cases" => options.cases = words.next()?.parse().ok().filter(|&cases| cases > 0)?,
            "--half" => {
                options.halves = match words.next()?.as_str() {
                    "tuning" => [true, false],
                    "held-out" => [false, true],
                    "both" => [true, true],
                    _ => return None,
                }
            }
            source if source.contains(' ') => options.sources.push(word),
            _ => return None,
        }
    }
    if options.sources.is_empty() {
        options.sources = SOURCES.map(String::from).into();
    }
    Some(options)
}

impl Options {
    fn includes(&self, fault: &Fault) -> bool {
        self.halves[usize::from(fault.is_held_out())]
    }

    /// The solver of the chosen site, and one of the site's faults.
    fn site(&self) -> Result<(Solver, Fault), String> {
        let prefix = format!("{}/", self.site);
        let is_there = |fault: &&Fault| fault.is_limit && fault.name.starts_with(&prefix);
        let find =
            |solver: Solver| solver.faults.iter().find(is_there).cloned().map(|f| (solver, f));
        trial::solvers().into_iter().find_map(find).ok_or(format!("{} has no limit", self.site))
    }

    /// Each proven fault, with the number of cases after which the source has shown it.
    fn finds(&self, source: &str) -> Result<Vec<(Fault, Option<usize>)>, String> {
        let (proofs, cases) = (proofs::read()?, cases::generate(source, self.seed, self.cases)?);
        let mut finds = Vec::new();
        for mut solver in trial::solvers() {
            solver.faults.retain(|fault| self.includes(fault) && proofs.contains_key(&fault.name));
            let indices = (solver.first_finds)(&solver.faults, &cases);
            let counts = indices.into_iter().map(|index| Some(index? + 1));
            finds.extend(solver.faults.into_iter().zip(counts));
        }
        Ok(finds)
    }
}

fn table(options: &Options) -> Result<(), String> {
    let mut steps = vec![100, 1000, 20_000];
    steps.retain(|&step| step < options.cases);
    steps.push(options.cases);
    let header: String = steps.iter().map(|step| format!(" found in {step} |")).collect();
    println!("| cases | faults |{header}\n|{}", " --- |".repeat(steps.len() + 2));
    for source in &options.sources {
        let finds = options.finds(source)?;
        let cell = |&step: &usize| {
            let found = finds.iter().filter(|(_, at)| at.is_some_and(|at| at <= step)).count();
            format!(" {found} ({:.0}%) |", 100.0 * found as f64 / finds.len() as f64)
        };
        println!("| `{source}` | {} |{}", finds.len(), steps.iter().map(cell).collect::<String>());
    }
    Ok(())
}

fn list(options: &Options) -> Result<(), String> {
    for source in &options.sources {
        for (Fault { name, kind, .. }, cases) in options.finds(source)? {
            let cases = cases.map_or("not found".into(), |cases| cases.to_string());
            println!("{source}\t{name}\t{kind:?}\t{cases}");
        }
    }
    Ok(())
}

fn prove(options: &Options) -> Result<(), String> {
    for source in &options.sources {
        let (mut proofs, mut planted) = (proofs::read()?, 0);
        let cases = cases::generate(source, options.seed, options.cases)?;
        for solver in trial::solvers() {
            planted += solver.faults.len();
            let mut open = solver.faults.clone();
            open.retain(|fault| options.includes(fault) && !proofs.contains_key(&fault.name));
            for (fault, find) in open.iter().zip((solver.first_finds)(&open, &cases)) {
                let starts = cases.iter().zip(options.seed..).take(options.climbs);
                let mut climbs =
                    starts.map(|(start, seed)| Climb::new(&solver, fault, seed).proof(&start.grid));
                let proof = match find {
                    Some(index) => proofs::shortest(&solver, fault, &cases[..=index]),
                    None if fault.is_limit => climbs.find_map(|case| Some(vec![case?])),
                    None => None,
                };
                proofs.extend(proof.map(|proof| (fault.name.clone(), proof)));
            }
        }
        proofs::write(&proofs)?;
        println!("{source}: {} of {planted} planted faults have a proof", proofs.len());
    }
    Ok(())
}

fn strain(options: &Options) -> Result<(), String> {
    let (solver, fault) = options.site()?;
    if fault.is_held_out() {
        return Err(format!("{} is held out, and so may not steer a corpus", options.site));
    }
    for source in &options.sources {
        let starts = cases::generate(source, options.seed, options.cases)?;
        let mut climb = Climb::new(&solver, &fault, options.seed);
        for (grid, used) in starts.chunks(STARTS).filter_map(|starts| climb.heaviest(starts)) {
            println!("{} {used}", grid::line(&grid));
        }
    }
    Ok(())
}

fn serve(options: &Options) -> Result<(), String> {
    let ((solver, fault), mut probe) = (options.site()?, Probe::new());
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let puzzle = grid::parse(&line).ok_or(format!("{line:?} is not a 9x9 grid line"))?;
        match (solver.measure)(&fault, &puzzle, &mut probe) {
            Some((answer, used)) => println!("{} loops={used}", cases::CLASSES[answer.count]),
            None => println!("gaveup"),
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    // A planted fault may panic, which is a find and not news.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.location().is_none_or(|at| !at.file().contains("designs")) {
            report(panic);
        }
    }));
    match options().ok_or(USAGE.to_owned()).and_then(|options| (options.command)(&options)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
