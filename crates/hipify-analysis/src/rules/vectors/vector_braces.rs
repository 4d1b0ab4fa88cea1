use crate::context::{File, Report};
use crate::syntax::{Kind, Tokens, vector_type};
use crate::{Edit, Example, FileKind, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "vector-braces",
    severity: Severity::Info,
    summary: "A vector that is written as the plain struct that it is in CUDA",
    explanation: "Braces that leave components out set them to 0 in CUDA. HIP's constructors want them all, and copy a \
        single value into every component. The fix writes the zeros, gives each element of an array its own braces, \
        and drops designators and the word `struct`.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nfloat4 east{1.f};\nfloat4 sums[8] = {0};\nint2 steps[] = {1, 0, 0, 1};\nstruct int2 at = {.x = 3};\n",
        "#include <hip/hip_runtime.h>\nfloat4 east{1.f, 0, 0, 0};\nfloat4 sums[8] = {};\nint2 steps[] = {{1, 0}, {0, 1}};\nint2 at = {3, 0};\n",
    ),
    look_alikes: &[
        "float2 a = {1, 2}, none{};\nfloat2 copy{a};\nfloat2 pair[2] = {a, {3, 4}};\nfloat2 get() { return a; }\n",
        "struct float2 { float x, y; };\nstruct float2 origin = {0};\n",
        "struct Point : float2 { float weight; };\nauto get() -> float2 { return make(1); }\n",
    ],
};

const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

pub(super) fn check(file: &File, report: &mut Report) {
    if file.file_kind == FileKind::Hip || !file.sees_library(hipify_mapping::Library::Runtime) {
        return;
    }
    let spelled = file
        .words()
        .filter(|(word, _)| matches!(word.last(), Some(b'2'..=b'4')) || word.ends_with(b"Complex"));
    let aliases = file.aliases().filter_map(|alias| file.first(alias.name.as_bytes()));
    let mut names: Vec<_> = spelled.map(|(_, first)| first).chain(aliases).collect();
    names.sort_unstable();
    names.dedup();
    for first in names {
        let Some((_, length)) = super::vector_of(file, first) else { continue };
        for at in file.occurrences(first).filter(|at| file.is_seen(*at) && file.qualifier(*at).is_none()) {
            report.extend(elaborated(file, at));
            if file.file_kind != FileKind::C {
                report.extend(
                    initializers(file, at).filter_map(|(open, rank)| braces(file, open, rank, length)),
                );
            }
        }
    }
}

fn elaborated(file: &File, name: usize) -> Option<Finding> {
    vector_type(file.word(name)).filter(|_| file.is(name - 1, "struct"))?;
    let finding =
        Finding::new(&RULE, file.span(name - 1..name + 1), "HIP's vector types are typedefs, not structs");
    Some(if file.punct(name + 1) == b';' {
        finding.severity(Severity::Error)
    } else {
        finding.edits([Edit::delete(file.start(name - 1)..file.start(name))]).for_both_vendors()
    })
}

/// The braces that initialise a temporary of the type at `name`, or the variables that are declared with it,
/// each with the number of array dimensions.
fn initializers<'f>(file: &'f File, name: usize) -> impl Iterator<Item = (usize, usize)> + 'f {
    let is_cast = file.punct(name - 1) == b'('
        && file.punct(name + 1) == b')'
        && !file.is_any(name - 2, &["]", ">"])
        && (file.kind(name - 2) != Kind::Word || file.is(name - 2, "return"));
    let temporary = name + 1 + usize::from(is_cast);
    let is_temporary = file.punct(temporary) == b'{' && !file.is_any(name - 1, &[":", "->", "public"]);
    let mut next = Some(name + 1);
    let variables = std::iter::from_fn(move || {
        let variable = next.filter(|at| file.kind(*at) == Kind::Word)?;
        let mut rest = file.outermost(variable + 1..usize::MAX);
        let (mut rank, mut open) = (0, rest.next()?);
        while file.punct(open) == b'[' {
            (rank, open) = (rank + 1, rest.next()?);
        }
        open += usize::from(file.punct(open) == b'=');
        let end = if file.punct(open) == b'{' { file.after(open) } else { open };
        next = (file.punct(end) == b',' && file.enclosing(name).is_none_or(|open| file.punct(open) == b'{'))
            .then_some(end + 1);
        Some((open, rank))
    });
    is_temporary
        .then_some((temporary, 0))
        .into_iter()
        .chain(variables.filter(|(open, _)| file.punct(*open) == b'{'))
}

fn braces(file: &File, open: usize, rank: usize, length: usize) -> Option<Finding> {
    let inside = open + 1..file.partner(open)?;
    let finding = |message| Finding::new(&RULE, file.range(open), message);
    let mut values = inside.clone().filter(|at| !matches!(file.punct(*at), b'{' | b'}'));
    let is_all_zero = values.next().is_some_and(|at| is_zero(file, at)) && values.next().is_none();
    if !file.directives_in(file.span(inside.clone())).is_empty() {
        return None;
    }
    let edits = match rank {
        0 => complete(file, inside, length),
        _ if is_all_zero && has_all_bounds(file, open) => Some(vec![Edit::delete(file.span(inside))]),
        1 => elements(file, inside, length),
        _ => return None,
    };
    match edits {
        Some(edits) if edits.is_empty() => None,
        Some(edits) => Some(
            finding("HIP's vectors are initialised with every component, in order")
                .edits(edits)
                .for_both_vendors(),
        ),
        None => Some(
            finding("HIP's vectors take no designators: give every component, in order")
                .severity(Severity::Error),
        ),
    }
}

/// Whether the array's size does not depend on the braces at `open`.
fn has_all_bounds(file: &File, open: usize) -> bool {
    let last = open - 1 - usize::from(file.punct(open - 1) == b'=');
    let bounds = std::iter::successors(Some(last), |at| Some(file.before(*at)));
    bounds.take_while(|at| file.punct(*at) == b']').all(|close| file.punct(close - 1) != b'[')
}

/// The edits that make one vector's list whole. `None` if its designators skip a component.
fn complete(file: &File, list: Tokens, length: usize) -> Option<Vec<Edit>> {
    let values = items(file, list);
    let mut edits = Vec::new();
    for (value, component) in
        values.iter().zip(COMPONENTS).filter(|(value, _)| file.punct(value.start) == b'.')
    {
        file.follows(value.start + 1, &[component, "="]).then_some(())?;
        edits.push(Edit::delete(file.start(value.start)..file.start(value.start + 3)));
    }
    // A macro or a pack may stand for several values, and a single value may be a vector.
    let is_one_value =
        |value: &Tokens| is_scalar(file, value) || values.len() > 1 && !may_expand(file, value);
    if let Some(last) = values
        .last()
        .filter(|_| values.len() < length && (!edits.is_empty() || values.iter().all(is_one_value)))
    {
        edits.push(Edit::insert(file.end(last.end - 1), ", 0".repeat(length - values.len())));
    }
    Some(edits)
}

fn elements(file: &File, list: Tokens, length: usize) -> Option<Vec<Edit>> {
    let values = items(file, list);
    if values.iter().all(|value| is_scalar(file, value)) {
        let group = |values: &[Tokens]| {
            let end = file.end(values[values.len() - 1].end - 1);
            [
                Edit::insert(file.start(values[0].start), "{"),
                Edit::insert(end, ", 0".repeat(length - values.len()) + "}"),
            ]
        };
        return Some(values.chunks(length).flat_map(group).collect());
    }
    let braced = values.iter().filter(|value| file.punct(value.start) == b'{');
    let edits: Option<Vec<_>> =
        braced.map(|value| complete(file, value.start + 1..value.end - 1, length)).collect();
    Some(edits?.concat())
}

fn items(file: &File, list: Tokens) -> Vec<Tokens> {
    let mut items = file.parameters(list);
    items.retain(|item| !item.is_empty());
    items
}

fn is_scalar(file: &File, value: &Tokens) -> bool {
    let is_variable = |at: usize| {
        let declared = file.declared_type(at).filter(|name| vector_type(file.word(*name)).is_none());
        declared.is_some_and(|name| file.size_of(name..name + 1).is_some())
    };
    let is_part = |at: usize| match file.kind(at) {
        Kind::Number => true,
        Kind::Word => is_variable(at),
        _ => matches!(file.punct(at), b'+' | b'-' | b'*' | b'/' | b'['),
    };
    file.outermost(value.clone()).all(is_part)
}

fn may_expand(file: &File, value: &Tokens) -> bool {
    file.is_any(value.end - 1, &["...", "__VA_ARGS__"])
        || file
            .definitions(value.start)
            .any(|definition| file.outermost(definition.body).any(|at| file.punct(at) == b','))
}

fn is_zero(file: &File, token: usize) -> bool {
    file.kind(token) == Kind::Number
        && file.word(token).trim_end_matches(['f', 'F', 'u', 'U']).parse() == Ok(0.0)
}
