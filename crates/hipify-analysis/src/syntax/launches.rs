//! Finds the chevrons of `kernel<<<settings>>>(arguments)`.

use super::{Kind, Source, Tokens};

pub(crate) struct Chevrons {
    pub kernel: Tokens,
    /// More than one token where nvcc's `<< <` is written.
    pub opening: Tokens,
    pub closing: Tokens,
}

/// In tokens outside brackets.
const LONGEST_CONFIGURATION: usize = 256;

impl Source<'_> {
    pub fn launches(&self) -> &[Chevrons] {
        self.launches.get_or_init(|| self.double_angles.iter().filter_map(|at| self.launch_at(*at)).collect())
    }

    fn launch_at(&self, at: usize) -> Option<Chevrons> {
        let opening = self.three(at, b'<')?;
        let last = at - 1;
        let is_kernel = self.kind(last) == Kind::Word && !self.is(last, "operator")
            || matches!(self.punct(last), b')' | b']')
            || self.closing_angles(last) > 0;
        if !is_kernel {
            return None;
        }
        let is_inside =
            |at: &usize| !matches!(self.punct(*at), b';' | b')' | b'}') && self.kind(*at) != Kind::Edge;
        let closing =
            (self.outermost(opening.end..usize::MAX).take(LONGEST_CONFIGURATION).take_while(is_inside))
                .filter_map(|at| self.three(at, b'>'))
                .find(|closing| self.closing_angles(closing.end) == 0)?;
        Some(Chevrons { kernel: self.operand_start(last)..at, opening, closing })
    }

    /// The tokens from `at` on that spell `angle` three times.
    fn three(&self, at: usize, angle: u8) -> Option<Tokens> {
        let (mut end, mut count) = (at, 0);
        while count < 3 && self.kind(end) == Kind::Punct && self.text(end).iter().all(|byte| *byte == angle) {
            count += self.text(end).len();
            end += 1;
        }
        (count == 3).then_some(at..end)
    }
}
