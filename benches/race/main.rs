//! The race: every speed claim as a ratio, taken side by side, with the answers checked first.
//!
//! `cargo bench --bench race` runs it all. After `--`, name parts to run only those. `--only TEXT`
//! keeps the rows about grids that have that text, and `--chart FILE` draws the solvers' table. The
//! parts on files need about 6 GB of temporary space.

mod chart;
#[path = "../common/mod.rs"]
mod common;
mod filter;
mod in_memory;
mod large;
mod many;
mod moving;
mod processes;
mod python;
mod scratch;
mod stopwatch;
mod weights;

use wallfall::batch::Engine;

/// The checkout, which paths on the command line are relative to.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn main() {
    // `cargo test --all-targets` runs this program too, unoptimised and without `--bench`.
    if std::env::args().all(|argument| argument != "--bench") {
        return;
    }
    std::env::set_current_dir(ROOT).unwrap();
    let (mut names, mut arguments) = (Vec::new(), std::env::args().skip(1));
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--only" | "--chart" => _ = arguments.next(),
            _ => names.push(argument),
        }
    }
    let parts: [(&str, &dyn Fn()); _] = [
        ("solvers", &|| in_memory::solvers(option("--chart").as_deref())),
        ("kernel", &in_memory::kernel),
        ("generate", &in_memory::generation),
        ("filter", &filter::race),
        ("files", &processes::files),
        ("memory", &processes::memory),
        ("startup", &processes::startup),
        ("large", &large::in_memory),
        ("large-files", &large::command::time_and_memory),
        ("one-map", &large::one_map::in_memory),
        ("many", &many::in_memory),
        ("wide", &many::wide::race),
        ("routes", &many::routes::race),
        ("many-files", &many::files::race),
        ("moving", &moving::race),
        ("weights", &weights::race),
        ("python", &python::race),
    ];
    let known = parts.map(|(name, _)| name);
    assert!(names.iter().all(|name| known.contains(&name.as_str())), "the parts are {known:?}");

    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("{}, {cores} cores, kernel {}", cpu_name(), Engine::default());
    for (name, run) in parts {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}

fn option(flag: &str) -> Option<String> {
    std::env::args().skip_while(|argument| argument != flag).nth(1)
}

fn wants_row(name: &str) -> bool {
    option("--only").is_none_or(|text| name.contains(&text))
}

fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        info.lines()
            .filter_map(|line| line.split_once(':'))
            .find(|(key, _)| key.trim() == name)
            .map(|(_, value)| value.trim())
    };
    match (field("model name"), field("cpu family"), field("model")) {
        (Some(name), Some(family), Some(model)) => {
            format!("{name} (family {family}, model {model})")
        }
        _ => {
            let brand = std::process::Command::new("sysctl")
                .args(["-n", "machdep.cpu.brand_string"])
                .output();
            let brand = brand.ok().filter(|output| output.status.success());
            brand.map_or(std::env::consts::ARCH.into(), |output| {
                String::from_utf8_lossy(&output.stdout).trim().into()
            })
        }
    }
}
