//! Why a line is refused, and what a player is warned of, as facts. `text` puts them into words.
//!
//! Each has a code, made from its variant's name. Programs rely on the codes, so a variant is never
//! renamed.

use strum::VariantNames;

use super::{
    families::{
        CargoRefusal, DiplomacyRefusal, DiplomacyWarning, GiftRefusal, LevyRefusal,
        ManoeuvreRefusal, MoveRefusal, MoveWarning, NamingRefusal, PostureRefusal, RouteRefusal,
        RouteWarning, StanceRefusal, TradeRefusal, TransferRefusal, TransferWarning, VoyageRefusal,
        VoyageWarning, WorkRefusal, WorkWarning,
    },
    names::NameRefusal,
    tokens::Span,
};
use crate::{
    model::{Key, PlaceId, WaterFault},
    rules::Hindrance,
    words::Unknown,
};

/// Joins the families' enums into one.
macro_rules! by_family {
    ($(#[$doc:meta])* pub enum $name:ident { $($variant:ident($family:ty)),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub enum $name {
            $($variant($family)),+
        }

        $(impl From<$family> for $name {
            fn from(remark: $family) -> Self {
                Self::$variant(remark)
            }
        })+

        impl $name {
            /// Such as `too-far`.
            pub fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant(remark) => remark.into()),+
                }
            }

            pub fn codes() -> Vec<&'static str> {
                [$(<$family>::VARIANTS),+].concat()
            }
        }
    };
}

by_family! {
    /// G6: why a line is skipped.
    pub enum Refusal {
        Line(LineRefusal),
        Name(NameRefusal),
        Hindered(Hindered),
        Water(WaterFault),
        Move(MoveRefusal),
        Stance(StanceRefusal),
        Voyage(VoyageRefusal),
        Manoeuvre(ManoeuvreRefusal),
        Transfer(TransferRefusal),
        Cargo(CargoRefusal),
        Work(WorkRefusal),
        Route(RouteRefusal),
        Levy(LevyRefusal),
        Trade(TradeRefusal),
        Gift(GiftRefusal),
        Posture(PostureRefusal),
        Naming(NamingRefusal),
        Diplomacy(DiplomacyRefusal),
    }
}

by_family! {
    /// What a player should know of a line that is not refused.
    pub enum Warning {
        Line(LineWarning),
        Move(MoveWarning),
        Voyage(VoyageWarning),
        Transfer(TransferWarning),
        Work(WorkWarning),
        Route(RouteWarning),
        Diplomacy(DiplomacyWarning),
    }
}

/// Those that belong to no one family.
#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum LineRefusal {
    OrdersTooLong,
    WrongTurn { meant: u32 },
    AfterEnd,
    LineTooLong,
    NoArmyNamed { verb: String, example: Key },
    NoVerb { army: String },
    UnknownOrder(Unknown),
    NoFaction,
    ArmyIsEmptied { army: Key },
    SeveralLines,
    NoOrder,
    NotInForce { verb: &'static str },
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum LineWarning {
    OtherCampaign,
    Skipped,
    ReplacesLine {
        line: usize,
    },
    SpoiltByTransfers(Hindrance),
    /// M4: it is kept, and goes on once it can.
    ShuttleWaits(Hindrance),
    /// L1: others may yet join it.
    TooFewToHold,
    /// C1: the army that they are for will not be where they are raised.
    RecruitsStayBehind {
        army: Key,
        at: PlaceId,
    },
}

/// An order that the rules don't let an army carry out, with what advice on it depends on.
#[derive(Clone, Debug)]
pub struct Hindered {
    pub reason: Hindrance,
    pub army: Key,
    pub has_slow_squads: bool,
}

impl From<&Hindered> for &'static str {
    fn from(hindered: &Hindered) -> Self {
        (&hindered.reason).into()
    }
}

impl VariantNames for Hindered {
    const VARIANTS: &'static [&'static str] = Hindrance::VARIANTS;
}

/// Something to say about a line, and the bytes of it that it is about.
#[derive(Clone, Debug)]
pub(super) struct Note<T> {
    pub span: Span,
    pub what: Box<T>,
    /// The number of the rule that applied, if one did.
    pub rule: Option<&'static str>,
}

pub(super) type Objection = Note<Refusal>;
pub(super) type Caution = Note<Warning>;

impl<T> Note<T> {
    pub fn new(span: Span, what: impl Into<T>) -> Self {
        Self { span, what: Box::new(what.into()), rule: None }
    }

    /// Cites a rule, unless a more particular one is cited already.
    pub fn under(self, rule: &'static str) -> Self {
        Self { rule: self.rule.or(Some(rule)), ..self }
    }
}
