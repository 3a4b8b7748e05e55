//! Boards a second for every engine, format and kind of generated board.

mod common;

use std::hint::black_box;
use std::io::{self, Cursor};
use std::time::Duration;

use common::{IN_CACHE, Workload, peers};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use wallfall::batch::{self, Engine};
use wallfall::format::{Format, ReadOptions, Writer};
use wallfall::{Board, reference};

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(IN_CACHE as u64));
    group
}

fn verdicts(criterion: &mut Criterion) {
    for workload in Workload::ALL {
        let (mut group, walls) =
            (group(criterion, &format!("verdict/{}", workload.name())), workload.walls(IN_CACHE));
        for solver in peers::all() {
            let mut verdicts = solver.checked(&walls);
            group.bench_function(&solver.name, |bencher| {
                bencher.iter(|| (solver.solve)(black_box(&walls), &mut verdicts))
            });
        }
    }
}

fn seconds_and_routes(criterion: &mut Criterion) {
    let (mut group, walls) = (group(criterion, "seconds"), Workload::Balanced.walls(IN_CACHE));
    let boards = || walls.iter().map(|&walls| Board::from_bits(walls));
    let expected: Vec<i8> = boards()
        .map(|board| reference::bfs_seconds(board).map_or(batch::TRAPPED, u8::cast_signed))
        .collect();
    for engine in Engine::available() {
        let mut seconds = vec![0; walls.len()];
        engine.solve_seconds(&walls, &mut seconds);
        assert!(seconds == expected, "{engine} is wrong");
        group.bench_function(engine.name(), |bencher| {
            bencher.iter(|| engine.solve_seconds(black_box(&walls), &mut seconds))
        });
    }
    group.bench_function("route", |bencher| {
        bencher.iter(|| boards().for_each(|board| _ = black_box(board.route())))
    });
}

fn formats(criterion: &mut Criterion) {
    // Statues cannot spell a wall on the goal.
    let walls: Vec<u64> =
        Workload::Balanced.walls(IN_CACHE).iter().map(|walls| walls & !0x80).collect();
    for &format in Format::ALL {
        let mut group = group(criterion, &format!("format/{format}"));
        let write = |file: Vec<u8>| -> Result<Vec<u8>, Box<dyn std::error::Error>> {
            let mut writer = Writer::seekable(Cursor::new(file), format)?;
            writer.write_bits(black_box(&walls))?;
            Ok(writer.finish()?.into_inner())
        };
        let mut file = write(Vec::new()).unwrap();
        let options = ReadOptions::new().format(format);
        assert!(
            options.read(&file[..]).map(|board| board.unwrap().bits()).eq(walls.iter().copied())
        );
        group.bench_function("read", |bencher| {
            bencher.iter(|| {
                let mut reader = options.read(io::Cursor::new(&file));
                while black_box(reader.next_batch().unwrap()).is_some() {}
            });
        });
        group.bench_function("write", |bencher| {
            bencher.iter(|| file = write(std::mem::take(&mut file)).unwrap())
        });
    }
}

fn generation(criterion: &mut Criterion) {
    let mut group = group(criterion, "generate");
    for workload in Workload::ALL {
        let (generator, mut walls) = (workload.recipe().build().unwrap(), vec![0; IN_CACHE]);
        group.bench_function(workload.name(), |bencher| {
            bencher.iter(|| generator.fill(0, black_box(&mut walls)))
        });
    }
}

fn main() {
    let brisk = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = brisk.measurement_time(Duration::from_secs(1)).configure_from_args();
    for benchmarks in [verdicts, seconds_and_routes, formats, generation] {
        benchmarks(&mut criterion);
    }
    criterion.final_summary();
}
