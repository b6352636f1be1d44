//! `quader batch --checkpoint`.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{DOMINOES, ENDLESS, Folder};

fn lines(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

#[test]
fn a_batch_that_is_killed_again_and_again_ends_exact() {
    let small = "{\"puzzle\": \"soma\"}\n".repeat(100);
    let big = "{\"name\": \"big\", \"pieces\": \"pentominoes\", \"box\": \"6x10\"}\n";
    let folder = Folder::with(&[("in", &[&small, big, &small].concat())]);
    let args = "in --kernel sparse --checkpoint saved";
    let mut random = Pcg32::seed_from_u64(5);
    let mut kills_within_big = 0;
    while kills_within_big < 10 {
        let wanted = lines(&folder.read("saved")) + random.random_range(2..7);
        // The puzzle is surely big only for one thread, but stays so once it has saved steps.
        let is_within_big =
            String::from_utf8_lossy(&folder.read("saved")).matches("\"work\"").count() > 1;
        kills_within_big += u32::from(is_within_big);
        let threads = if is_within_big { random.random_range(1..4) } else { 1 };
        let mut command = folder.command(&format!("batch {args} --threads {threads}"));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while lines(&folder.read("saved")) < wanted && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(random.random_range(0..4000)));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        // The last write may be torn, too.
        let saved = folder.read("saved");
        folder.write("saved", &saved[..saved.len() - random.random_range(0..20)]);
    }
    let small = vec!["soma | complete 240 11520"; 100];
    let expected = [&small[..], &["big | complete 2339 9356"], &small].concat();
    assert_eq!(folder.rows(args, 0), expected);

    // No step of the big puzzle was made twice, and a finished batch does no work at all.
    let saved = String::from_utf8(folder.read("saved")).unwrap();
    let steps = saved.lines().filter_map(|line| line.split_once("\"work\"")?.1.split_once("total"));
    let mut steps: Vec<_> = steps.map(|step| step.0).collect();
    let made = steps.len();
    steps.sort_unstable();
    steps.dedup();
    assert!(made > 12 && steps.len() == made, "{saved}");
    assert_eq!(folder.rows(args, 0), expected);
    assert_eq!(folder.read("saved"), saved.as_bytes());
}

#[test]
fn a_checkpoint_of_other_work_is_refused_and_left_as_it_was() {
    let folder = Folder::with(&[("d.txt", DOMINOES)]);
    folder.rows("soma d.txt --checkpoint saved", 0);
    let saved = folder.read("saved");
    for (args, cause) in [
        ("batch d.txt soma", "another puzzle in row 1"),
        ("batch soma ct", "another puzzle in row 2"),
        ("batch soma", "more puzzles"),
        ("batch soma d.txt --symmetry none", "symmetry full, not none"),
        ("batch soma d.txt --limit 2", "limit none, not 2"),
    ] {
        let [_, error] = folder.run(&format!("{args} --checkpoint saved"), 1);
        assert!(error.contains(cause), "{error}");
        assert_eq!(folder.read("saved"), saved);
    }
    assert_eq!(folder.rows("soma d.txt soma --checkpoint saved", 0).len(), 3);
}

#[test]
fn a_row_that_ran_out_of_time_is_taken_up_only_with_more_time() {
    let folder = Folder::with(&[("endless.txt", ENDLESS)]);
    let rows = |timeout| {
        folder.json(&format!("batch endless.txt --checkpoint saved --timeout {timeout}"), 3)
    };
    assert_eq!(rows("1ms"), rows("1ms"));

    let args = "pentominoes --box 3x20 --checkpoint other";
    assert_eq!(folder.rows(&format!("{args} --timeout 1e-9"), 3).len(), 1);
    assert_eq!(folder.rows(args, 0), ["pentominoes 3x20 | complete 2 8"]);
}
