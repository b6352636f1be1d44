//! `--help`, completions and man pages.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::{finish, quader, stdout};

fn subcommands() -> Vec<String> {
    let help = stdout("--help");
    let list = help.split("\n\n").find_map(|part| part.strip_prefix("Commands:\n")).unwrap();
    let names = list.lines().filter_map(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").map(String::from).collect();
    assert!(names.contains(&"count".into()), "{help}");
    names
}

#[test]
fn every_subcommand_has_an_example_that_uses_its_own_flags() {
    for name in subcommands() {
        let help = stdout(&format!("{name} --help"));
        let (options, examples) = help.split_once("\nExample").expect(&name);
        let call = format!("quader {name}");
        let calls: Vec<_> = examples.lines().filter_map(|line| line.split_once(&call)).collect();
        assert!(!calls.is_empty(), "{help}");
        let words =
            calls.iter().flat_map(|(_, rest)| rest.split(' ').take_while(|&word| word != "|"));
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(options.split_whitespace().any(|word| word == flag), "{name} has no {flag}");
        }
    }
}

#[test]
fn completions_name_every_subcommand() {
    let names = subcommands();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = stdout(&format!("completions {shell}"));
        assert!(names.iter().all(|name| script.contains(name)), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_flag_value() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("script"), stdout("completions bash")).unwrap();
    let press_tab = "source ./script; COMP_WORDS=(quader count --symmetry ro); COMP_CWORD=3; \
                     _quader quader ro --symmetry; echo \"${COMPREPLY[@]}\"";
    let mut bash = Command::new("bash");
    assert_eq!(finish(bash.args(["-c", press_tab]).current_dir(&folder), 0), ["rotation\n", ""]);
}

#[test]
fn every_subcommand_has_a_man_page_with_its_example() {
    let folder = TempDir::new().unwrap();
    finish(quader("man new/man1").current_dir(&folder), 0);
    let page = |name: &str| fs::read_to_string(folder.path().join("new/man1").join(name)).unwrap();
    for name in subcommands() {
        assert!(page("quader.1").contains(&format!("quader\\-{name}(1)")), "{name}");
        assert!(page(&format!("quader-{name}.1")).contains("Example"), "{name}");
    }
    let [_, err] = finish(quader("man new/man1/quader.1").current_dir(&folder), 1);
    assert!(err.contains("cannot write to new/man1/quader.1"), "{err}");
}
