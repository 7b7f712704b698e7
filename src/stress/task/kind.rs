//! The list of tasks.

use serde::{Deserialize, Serialize};

use super::classify::Classify;
#[cfg(feature = "cli")]
use super::count::Count;
use super::rules::TaskRules;
#[cfg(feature = "cli")]
use super::steps::Steps;
#[cfg(feature = "cli")]
use super::validate::Validate;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Task {
    #[default]
    Classify,
    #[cfg(feature = "cli")]
    Count(Count),
    #[cfg(feature = "cli")]
    Validate,
    #[cfg(feature = "cli")]
    Steps(Steps),
}

impl Task {
    pub(crate) fn rules(&self) -> &dyn TaskRules {
        match self {
            Self::Classify => &Classify,
            #[cfg(feature = "cli")]
            Self::Count(count) => count,
            #[cfg(feature = "cli")]
            Self::Validate => &Validate,
            #[cfg(feature = "cli")]
            Self::Steps(steps) => steps,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Classify => "classify",
            #[cfg(feature = "cli")]
            Self::Count(_) => "count",
            #[cfg(feature = "cli")]
            Self::Validate => "validate",
            #[cfg(feature = "cli")]
            Self::Steps(_) => "steps",
        }
    }

    /// The options that ask for this task.
    pub(crate) fn flags(self) -> Vec<String> {
        let mut flags = vec!["--task".to_owned(), self.name().to_owned()];
        match self {
            Self::Classify => flags.clear(),
            #[cfg(feature = "cli")]
            Self::Count(Count { most }) if most != Count::USUAL_MOST => {
                flags.extend(["--max-solutions".into(), most.to_string()]);
            }
            #[cfg(feature = "cli")]
            _ => {}
        }
        flags
    }

    #[cfg(feature = "cli")]
    pub(crate) fn count(most: Option<u64>) -> Self {
        Self::Count(Count { most: most.unwrap_or(Count::USUAL_MOST) })
    }

    #[cfg(feature = "cli")]
    pub(crate) const fn steps(unique_only: bool) -> Self {
        Self::Steps(Steps { unique_only })
    }
}
