//! Decides for each fact of a claim whether it is new, agreed, disputed or settled.

use super::findings::{Cause, Dispute};
use crate::schema::{DecisionsFile, Settled};
use crate::upstream::Place;

/// Judges the facts of one claim.
pub struct Judge<'a> {
    pub decisions: &'a DecisionsFile,
    pub disputes: &'a mut Vec<Dispute>,
    pub subject: String,
    pub source: &'static str,
    pub place: &'a Place,
}

impl Settled {
    /// Whether, for its subjects, it overrules what `source` says of `field`.
    pub fn overrules(&self, source: &str, field: &str, says: &str) -> bool {
        self.source == source
            && self.field == field
            && self.says.as_ref().is_none_or(|known| known.eq_ignore_ascii_case(says))
    }
}

impl Judge<'_> {
    /// Whether a decision overrules the source on this fact.
    pub fn is_settled(&self, field: &str, says: &str) -> bool {
        let names_subject = |subject: &String| subject.eq_ignore_ascii_case(&self.subject);
        let retracted = |subject: &String| names_subject(subject) || subject == says;
        matches!(field, "listed" | "asic")
            && self.decisions.retracted.iter().any(|r| retracted(&r.subject))
            || self.decisions.settled.iter().any(|settled| {
                settled.overrules(self.source, field, says)
                    && settled.subjects.iter().any(names_subject)
            })
    }

    /// Records that the data does not follow the claim, and returns whether that is settled.
    pub fn dispute(&mut self, field: &str, says: &str, cause: Cause) -> bool {
        let settled = self.is_settled(field, says);
        let is_repeat = self.disputes.iter().any(|d| {
            d.subject == self.subject
                && d.source == self.source
                && d.field == field
                && d.says == says
        });
        if !is_repeat {
            self.disputes.push(Dispute {
                subject: self.subject.clone(),
                source: self.source,
                field: field.to_owned(),
                says: says.to_owned(),
                cause,
                place: self.place.clone(),
                settled,
            });
        }
        settled
    }

    /// Records that the data has something else, and returns whether that is settled.
    pub fn disagree(&mut self, field: &str, says: &str, has: &str) -> bool {
        self.dispute(field, says, Cause::Disagreement(has.to_owned()))
    }

    /// Whether a fact that the data lacks may be added: a decision can keep it out.
    pub fn admits(&mut self, field: &str, says: &str) -> bool {
        !(self.is_settled(field, says) && self.disagree(field, says, "nothing"))
    }

    /// Fills an empty field or compares a filled one. Returns whether it now holds `says`.
    pub fn fill<T: Clone + PartialEq>(
        &mut self,
        field: &str,
        slot: &mut Option<T>,
        says: &T,
        show: impl Fn(&T) -> String,
    ) -> bool {
        match slot {
            None if self.admits(field, &show(says)) => *slot = Some(says.clone()),
            Some(has) if has != says => drop(self.disagree(field, &show(says), &show(has))),
            _ => {}
        }
        slot.as_ref() == Some(says)
    }

    /// Adds an item that a list lacks. Returns whether it now holds `says`.
    pub fn add<T: Clone + PartialEq>(
        &mut self,
        field: &str,
        list: &mut Vec<T>,
        says: &T,
        show: impl Fn(&T) -> String,
    ) -> bool {
        if !list.contains(says) && self.admits(field, &show(says)) {
            list.push(says.clone());
        }
        list.contains(says)
    }

    /// Adds the claim's source to a sorted list of sources.
    pub fn cite(&self, sources: &mut Vec<String>) {
        if !sources.iter().any(|source| source == self.source) {
            sources.push(self.source.to_owned());
            sources.sort();
        }
    }
}
