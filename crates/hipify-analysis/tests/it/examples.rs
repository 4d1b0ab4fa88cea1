//! Runs the example and the look-alikes of every rule.

use hipify_analysis::Rule;

use crate::fixture::Fixture;

fn fixture(rule: &Rule, text: &str) -> Fixture {
    Fixture::new(&[(rule.example.file, text)]).with(rule.example.configure)
}

fn fires(rule: &Rule, text: &str) -> bool {
    fixture(rule, text).analysis(0).findings.iter().any(|finding| finding.rule == rule)
}

fn faults(rule: &Rule) -> Vec<String> {
    let mut faults = Vec::new();
    let (before, after) = (rule.example.before, rule.example.after);
    let after = if after.is_empty() { before } else { after };
    // A rule that needs a huge file or two files has no example, and a test of its own.
    if !before.is_empty() && !fires(rule, before) {
        faults.push("is silent on its example".into());
    }
    for line_end in ["\n", "\r\n"] {
        let once = fixture(rule, &before.replace('\n', line_end)).converted_once();
        if once.text(0) != after.replace('\n', line_end) {
            faults.push(format!("converts its example to\n{}", once.text(0)));
            break;
        } else if once.converted_once() != once {
            faults.push(format!("a second conversion gives\n{}", once.converted_once().text(0)));
            break;
        }
    }
    faults.extend(
        rule.look_alikes.iter().filter(|text| fires(rule, text)).map(|text| format!("fires on\n{text}")),
    );
    if rule.look_alikes.is_empty() {
        faults.push("has no look-alikes".into());
    }
    faults.into_iter().map(|fault| format!("{}: {fault}", rule.code)).collect()
}

#[test]
fn every_rule_does_what_its_page_says() {
    let faults: Vec<_> = Rule::all().into_iter().flat_map(faults).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn codes_are_distinct() {
    let rules = Rule::all();
    assert_eq!(rules.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0].code), None);
}
