//! Choosing puzzles on the command line, `convert` and `puzzles`.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const TWO: &str =
    "puzzle Flat\nbox 2x3\npiece D copies 3\n##\npuzzle Solid\nbox 2x2x2\npiece O\n##\n##";

/// A scratch folder with the file `two.txt`, which is also each command's standard input.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("two.txt", TWO);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Checks the exit code and returns stdout and stderr.
    #[track_caller]
    fn run(&self, args: &str, code: i32) -> (String, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_quader"))
            .args(args.split(' '))
            .current_dir(&self.0)
            .stdin(Stdio::from(fs::File::open(self.0.path().join("two.txt")).unwrap()))
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(code), "{args}: {err}");
        (out, err)
    }

    #[track_caller]
    fn out(&self, args: &str) -> String {
        self.run(args, 0).0
    }
}

#[test]
fn converting_there_and_back_changes_nothing() {
    let folder = Folder::new();
    for source in ["ct", "pentacubes", "two.txt"] {
        folder.out(&format!("convert {source} there.XMPuzzle --force"));
        assert_eq!(folder.read("there.XMPuzzle")[..2], [0x1f, 0x8b]);
        folder.out("convert there.XMPuzzle -o back --to text --force");
        assert_eq!(folder.read("back"), folder.out(&format!("convert {source}")).as_bytes());
    }
}

#[test]
fn a_problem_is_chosen_by_number_or_name() {
    let folder = Folder::new();
    for args in ["two.txt --problem 1", "two.txt --problem solid", "- - --problem Solid"] {
        let text = folder.out(&format!("convert {args}"));
        assert_eq!(text, "quader 2\n\npuzzle Solid\nbox 2x2x2\n\npiece O\n##\n##\n");
    }
}

#[test]
fn flags_replace_the_target_the_pieces_and_their_freedom() {
    let folder = Folder::new();
    folder.write("set.txt", "piece V\n##\n#\n");
    folder.write("shape.txt", "target\n##\n.#\n");
    assert_eq!(
        folder.out("convert --pieces set.txt --box 3x1 --one-sided"),
        "quader 2\n\npuzzle \"set 3x1\"\nbox 3x1\n\npiece V one-sided\n##\n#.\n"
    );
    assert_eq!(
        folder.out("convert shape.txt --pieces set.txt --mirror"),
        "quader 2\n\npuzzle \"shape with set\"\n\ntarget\n##\n.#\n\npiece V mirror\n##\n#.\n"
    );
}

#[test]
fn a_refusal_names_its_cause_and_keeps_the_old_file() {
    let folder = Folder::new();
    folder.write("broken.txt", "box 2x2\npiece\n#?");
    folder.write("old.xmpuzzle", "old");
    for (args, code, cause) in [
        ("convert", 2, "name a puzzle"),
        ("convert somma", 1, "somma: no such file"),
        ("convert .", 1, "cannot read ."),
        ("convert broken.txt old.xmpuzzle", 1, "broken.txt, line 3"),
        ("convert ct --mirror old.xmpuzzle --force", 1, "piece S may be mirrored"),
        ("convert soma --one-sided", 1, "must lie in one layer"),
        ("convert soma --box 3x", 2, "--box"),
        ("convert soma out.doc", 2, "--to"),
        ("convert soma missing/out.txt", 1, "cannot write missing/out.txt"),
        ("convert soma --pieces two.txt", 1, "different pieces"),
        ("convert two.txt --problem 2", 2, "0 (Flat), 1 (Solid)"),
        ("convert two.txt ./two.txt", 2, "also the input"),
        ("convert - --pieces -", 2, "standard input"),
    ] {
        let (out, err) = folder.run(args, code);
        assert!(out.is_empty() && err.contains(cause), "{args}: {err}");
    }
    assert_eq!(folder.read("old.xmpuzzle"), b"old");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn lost_decoration_is_a_warning() {
    let folder = Folder::new();
    let shape = r#"<shapes><voxel x="1" y="1" z="1">#</voxel></shapes>"#;
    let colours = r#"<colors><color red="1" green="2" blue="3"/></colors>"#;
    folder.write("in.xml", &format!("<puzzle>{colours}{shape}<comment>Mine</comment></puzzle>"));
    let (text, warning) = folder.run("convert in.xml", 0);
    assert_eq!(warning, "warning: not carried over: the colours' RGB values\n");
    assert!(text.contains("// Mine\n"), "{text}");
    folder.write("in.txt", "box 1x1\npiece A group 1 weight 2\n#");
    let warning = folder.run("convert in.txt --to dlx", 0).1;
    assert_eq!(warning, "warning: not carried over: piece groups, piece weights\n");
}

#[test]
fn a_file_or_folder_with_a_built_in_name_is_read_and_that_is_said() {
    let folder = Folder::new();
    folder.write("soma", "");
    assert!(folder.out("count soma").contains("240 solutions"));
    folder.write("soma", "box 2x3\npiece D copies 3\n##");
    fs::create_dir(folder.0.path().join("ct")).unwrap();
    folder.write("ct/in.txt", "box 2x3\npiece D copies 3\n##");
    for args in ["count soma", "batch soma", "batch ct"] {
        let (out, err) = folder.run(&format!("{args} --json"), 0);
        assert!(
            out.contains(r#""solutions":2,"#) && err.contains("not the built-in"),
            "{out}{err}"
        );
    }
}

#[test]
fn pieces_from_another_file_fit_their_own_colours() {
    let folder = Folder::new();
    folder.write("board.txt", "target\n12\n21");
    folder.write("set.txt", "piece\n12\npiece\n21");
    assert!(folder.out("count board.txt --pieces set.txt").contains("1 solution (2 packings"));
}

#[test]
fn puzzles_lists_what_is_built_in() {
    let folder = Folder::new();
    assert!(folder.out("puzzles").contains("\nct               12     60  3x4x5  the c't"));
    assert!(folder.out("puzzles").contains("\nball-pyramid     12     55  -      twelve"));
    let json = folder.out("puzzles --json");
    assert_eq!(json.lines().count(), 23);
    assert!(json.contains(r#"{"name":"hexominoes","pieces":35,"cells":210,"box":null,"#));
}

#[test]
fn a_saved_count_is_not_put_down_to_burrtools() {
    let folder = Folder::new();
    folder.out("solve soma -o soma.xmpuzzle");
    assert!(folder.out("count soma.xmpuzzle").ends_with("  matches the count saved in the file\n"));
}

#[test]
fn a_file_that_a_person_may_have_written_is_replaced_only_by_force() {
    let folder = Folder::new();
    for (args, name) in [
        ("convert soma", "mine.quader"),
        ("convert soma", "shard.json"),
        ("convert soma --to text", "count.checkpoint"),
        ("solve soma -o", "mine.xmpuzzle"),
        ("design --box 3x3x3 --parts 5 --steps 200 -o", "mine.txt"),
    ] {
        folder.write(name, "mine");
        assert!(folder.run(&format!("{args} {name}"), 2).1.contains("--force"), "{args}");
        assert_eq!(folder.read(name), b"mine");
        folder.out(&format!("{args} {name} --force"));
        assert_ne!(folder.read(name), b"mine");
    }
}

#[test]
fn a_picture_goes_only_under_its_own_extension_and_replaces_its_like() {
    let folder = Folder::new();
    folder.write("words.txt", "mine");
    for (args, name) in [
        ("cryptarithm TO+GO=OUT --worksheet", "a.html"),
        ("hourglass 4 7 --target 9 --html", "a.HTM"),
        ("view soma --limit 1 -o", "a.html"),
        ("solve soma -o", "a.svg"),
        ("convert soma --to stl", "a.stl"),
    ] {
        folder.run(&format!("{args} words.txt --force"), 2);
        folder.run(&format!("{args} bare"), 2);
        folder.write(name, "old");
        folder.out(&format!("{args} {name}"));
        assert_ne!(folder.read(name), b"old");
    }
    assert_eq!(folder.read("words.txt"), b"mine");
    let twice = folder.run("hourglass 4 7 --target 9 --html b.html --worksheet ./b.html", 2).1;
    assert!(twice.contains("two outputs"), "{twice}");
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_written_leaves_nothing_behind_and_loses_no_design() {
    let folder = Folder::new();
    let script =
        "ulimit -f 0 && exec \"$0\" design --box 3x3x3 --parts 5 --steps 200 -o new.quader";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_quader")]).current_dir(&folder.0);
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    folder.write("saved.quader", &String::from_utf8(output.stdout).unwrap());
    assert!(folder.out("count saved.quader").contains(": 1 solution"));
}
