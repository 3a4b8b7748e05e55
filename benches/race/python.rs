//! The race from Python, which has scripts of its own.

use std::path::Path;
use std::process::{Command, Stdio};

pub fn race() {
    let imports = ["-c", "import cc3d, cv2, dijkstra3d, numba, pyastar2d, scipy, tcod, wallfall"];
    let probe = Command::new("python3").args(imports).stderr(Stdio::null()).status();
    if !probe.is_ok_and(|status| status.success()) {
        return println!("Skipped: it needs `pip install . --group race`.");
    }
    for name in ["race.py", "weights.py"] {
        let script = Path::new(crate::ROOT).join("python/benches").join(name);
        let status = Command::new("python3").arg(script).status().expect("python3 has just run");
        assert!(status.success(), "the race from Python failed");
    }
}
