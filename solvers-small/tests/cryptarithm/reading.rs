//! Puzzles as people type them.

use crate::cryptarithm::parse;

fn spelling(text: &str) -> String {
    parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).to_string()
}

#[test]
fn a_sum_reads_the_same_however_it_is_laid_out() {
    for text in [
        "send + more == money",
        "\u{feff}SEND\u{a0}+\tMORE=MONEY; # a classic",
        "S E N D + M O R E = M O N E Y",
        "  S E N D\n+ M O R E\n---------\nM O N E Y\n",
        "\r\n SEND\r\n MORE\r\n\r\n=====\r\nMONEY\r\n=====\r\n",
        "SEND +\rMORE\r_ _ _\r= MONEY",
        "SEND\n+ MORE\n= MONEY",
        " SEND\n MORE +\n-----\nMONEY",
        " SEND +\n MORE +\n-----\nMONEY",
        " SEND +\n MORE =\n-----\nMONEY",
        "SEND\n+MORE\n_____\nMONEY\n_____",
        "\u{200e}SE\u{2060}ND + MO\u{200d}RE = MO\u{ad}NEY",
    ] {
        assert_eq!(spelling(text), "SEND + MORE = MONEY", "{text:?}");
    }
}

#[test]
fn other_spellings_become_the_standard_one() {
    for (text, standard) in [
        ("AB×C÷D−E·F:G=H", "AB * C / D - E * F / G = H"),
        ("A**2+B¹²=C", "A^2 + B^12 = C"),
        ("ab x c = de", "AB * C = DE"),
        ("A x B = C", "A * B = C"),
        (" A B\nx  C\n----\nD E", "AB * C = DE"),
        ("ABCDx4=DCBA", "ABCD * 4 = DCBA"),
        ("  ABCD\nX    4\n------\n  DCBA", "ABCD * 4 = DCBA"),
        ("A B C D\nX     4\n------\nD C B A", "ABCD * 4 = DCBA"),
        ("ABCD\n  x4\n----\nDCBA", "ABCD * 4 = DCBA"),
        ("ABCD x\n   4 =\n----\nDCBA", "ABCD * 4 = DCBA"),
        ("ABCD\n   4 X\n----\nDCBA", "ABCD * 4 = DCBA"),
        ("АБ х В = ГД", "АБ * В = ГД"),
        ("A B C\nX Y Z\n---\nD E F", "ABC + XYZ = DEF"),
        ("SIx+SIx=TAxI", "SIX + SIX = TAXI"),
        ("1x3+??=200", "1X3 + ?? = 200"),
        ("COUNT\nCOIN -\n-----\nSNUB", "COUNT - COIN = SNUB"),
        ("__x_=1_1", "?? * ? = 1?1"),
        ("_ _\n+ 1 _\n-----\n_ _ _", "?? + 1? = ???"),
        ("__\n+1_\n___\n___", "?? + 1? = ???"),
        ("🍎🍌 ➕ 🍎 🟰 4\u{fe0f}\u{20e3}❓", "🍎🍌 + 🍎 = 4?"),
        ("s i x t y = x", "SIXTY = X"),
        ("fünf+FU\u{308}NF=größe", "FÜNF + FÜNF = GRÖßE"),
        ("A+B=C\n-A=B-C && A=1", "A + B = C; -A = B - C; A = 1"),
        ("COUNT\n-COIN\n-----\nSNUB", "COUNT - COIN = SNUB"),
        ("FORTY\nTEN\n+TEN\n---\nSIXTY", "FORTY + TEN + TEN = SIXTY"),
    ] {
        assert_eq!(spelling(text), standard, "{text:?}");
    }
    assert_eq!(parse("ä+A=ß+ẞ").unwrap().letters, ['Ä', 'A', 'ß']);
}

#[test]
fn errors_point_at_their_cause() {
    let deep = "(".repeat(100_000);
    for (text, place, cause) in [
        ("", (1, 1), "empty"),
        ("SEND+MORE", (1, 10), "'=' is missing"),
        ("A=B;C+D;E=F", (1, 8), "'=' is missing"),
        ("SEND MORE=MONEY", (1, 6), "operator"),
        ("2(A+B)=C", (1, 2), "operator"),
        ("A+=B", (1, 3), "word or number is missing"),
        ("A=B\nÄ+(B=C", (2, 3), "never closed"),
        ("A+B)=C", (1, 4), "never opened"),
        ("A+1.5=B", (1, 4), "fraction"),
        ("A=\u{1b}B", (1, 3), "'\\u{1b}'"),
        ("a x b = c", (1, 3), "'times'"),
        ("AB\nCD\n-EF\n---\nGH", (2, 1), "is this row added"),
        ("AB\n+CD\n---", (3, 1), "above and below"),
        ("AB\n+CD\n---\nEF\nGH\n---\nIJ", (1, 1), "long multiplication"),
        ("AB\n*CDE\n---\nEF\nGH\n---\nIJ", (4, 1), "3 places"),
        ("AB*CD=E|F|G=H", (1, 8), "one partial product for each place"),
        ("1. A+B=C", (1, 2), "label"),
        ("1) A+B=C", (1, 2), "label"),
        ("** * 3 = 1*1", (1, 1), "'?' for a blank"),
        (&"A+".repeat(200_000), (1, 1), "the limit is 250000"),
        (&"?".repeat(501), (1, 1), "500 blanks"),
        (&deep, (1, 102), "100 deep"),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!(error.position().map(|at| (at.line, at.column)), Some(place), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
    let error = crate::cryptarithm::solve("A+12=B", &crate::cryptarithm::options(2, false, &[]))
        .unwrap_err();
    assert_eq!(error.to_string(), "column 4: base 2 has no digit 2");
}

#[test]
fn letters_that_differ_stay_apart() {
    let count = |text| crate::cryptarithm::solve(text, &Default::default()).unwrap().count;
    assert_eq!(count("kır + kir = arı"), 16);
    assert_eq!(count("kız + iki = sıra"), 37);
    assert_eq!(count("KIZ + İki = sıra"), 37);
    assert_eq!(count("सत्य + सत्य = कमलय"), 42);
    for (text, letters) in [
        ("kir=KIR", 3),
        ("น้ำ=ก่", 5),
        ("பல்=கல்", 4),
        ("ẹ\u{300}=E\u{323}\u{300}+ẹ", 2),
        ("\u{1112}\u{1161}\u{11ab}=한", 1),
        ("❤\u{fe0f}=❤", 1),
        ("🇩🇪🇫🇷=🇩🇰", 3),
        ("👨\u{200d}👩\u{200d}👧+👨=👍🏽👍", 4),
    ] {
        assert_eq!(parse(text).unwrap().letters.len(), letters, "{text}");
    }
}

#[test]
fn a_long_multiplication_is_read_as_it_is_laid_out() {
    for rows in [
        "  ABC/ x DE/-----/  FGH/IJKL/-----/MNOPH",
        "    A B C/X     D E/-----/    F G H/+I J K L/-----/M N O P H/=====",
        "ABC/*DE/---/FGH/IJKL/---/MNOPH",
        "ABC/DE X/---/FGH/IJKL0/---/MNOPH",
        "  ABC/ * DE/-----/  FGH/IJKL?/-----/MNOPH",
        "ABC · DE/--------/   IJKL/     FGH/--------/   MNOPH",
        "ABC · DE/--------/   IJKL0/     FGH/--------/   MNOPH",
        "ABC*DE = FGH|IJKL = MNOPH",
    ] {
        assert_eq!(spelling(&rows.replace('/', "\n")), "ABC * DE = FGH | IJKL = MNOPH", "{rows}");
    }
    for (rows, standard) in [
        ("  ___/x ___/-----/  ___/___/-----/_____", "??? * ??? = ??? | 0 | ??? = ?????"),
        ("AB/*C0D/--/EF/GH/--/IJKF", "AB * C0D = EF | 0 | GH = IJKF"),
        (" AB/*CD/---/ EF/GHZ/---/IJF", "AB * CD = EF | GH = IJF; Z = 0"),
        ("  🍎🍌/x 🍌🍎/---/  🍒🍌/🍎🍌/---/🍋🍐🍌", "🍎🍌 * 🍌🍎 = 🍒🍌 | 🍎🍌 = 🍋🍐🍌"),
    ] {
        assert_eq!(spelling(&rows.replace('/', "\n")), standard, "{rows}");
    }
}

#[test]
fn a_sign_with_two_uses_gets_the_one_that_makes_sense() {
    for (text, standard) in [
        ("ABCDX4=DCBA", "ABCD * 4 = DCBA"),
        ("abxc=de", "AB * C = DE"),
        ("A B C D\nX 4\n---\nD C B A", "ABCD * 4 = DCBA"),
        ("1XA + XA = B", "1XA + XA = B"),
        ("Easy: TO+GO=OUT", "TO + GO = OUT"),
        ("Riddle 2 – TO+GO=OUT", "TO + GO = OUT"),
        ("EASY: TO+GO=OUT", "TO + GO = OUT"),
        ("- TO+GO=OUT", "TO + GO = OUT"),
        ("out - go + a = to", "OUT - GO + A = TO"),
        ("AB: C = D", "AB / C = D"),
        ("□□ * □ = 1□1", "?? * ? = 1?1"),
        ("□ + □ = 8", "□ + □ = 8"),
        (" xx\nx xx\n---\n xx\nx8\n---\nxx1", "?? * ?? = ?? | ?8 = ??1"),
        ("TO+GO=OUT_", "TO + GO = OUT_"),
    ] {
        assert_eq!(spelling(text), standard, "{text:?}");
    }
    for (text, doubt) in
        [("- A+B=C", "'-' was dropped"), ("□+□=8", "any digit"), ("AB:C+D=E", "label")]
    {
        assert!(parse(text).unwrap().doubts.concat().contains(doubt), "{text}");
    }
    for text in ["FORTY+TEN+TEN=SIXTY", "AB:C=D", "-A+B=C", "□+△=○", "A?+?=1?", "1x3+2=A"] {
        assert_eq!(parse(text).unwrap().doubts, [""; 0], "{text}");
    }
}

#[test]
fn a_sign_with_two_likely_readings_is_refused_with_both() {
    for (text, readings) in [
        ("ABX4 + C = DE", "a letter or 'times'"),
        ("AB\nXC\n--\nDE", "a letter or 'times'"),
        ("TO+GO=OUT?", "a blank digit or end a question"),
        ("A B C D / E = F R G", "a letter or announce a remainder"),
        ("AB4 / 2 = 1R2", "a letter or announce a remainder"),
    ] {
        assert!(parse(text).unwrap_err().to_string().contains(readings), "{text}");
    }
}

#[test]
fn letters_that_only_share_a_capital_stay_apart() {
    for (text, letters) in [("ſ+s=ab", 4), ("ſ+S=AB", 4), ("\u{b5}+\u{3bc}=ab", 4), ("ς+σ=ab", 3)]
    {
        assert_eq!(parse(text).unwrap().letters.len(), letters, "{text}");
    }
    assert_eq!(parse("ſ+ſ=ab").unwrap().letters, ['S', 'A', 'B']);
}
