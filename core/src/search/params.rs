//! Every tunable number of the search.
//!
//! Scores are in the evaluation's units, depths in plies, and reductions in 1024ths of a ply.
//! Under the feature `tune` each is an option, with the range given here; otherwise a constant.
//! A tuning build starts every profile from the defaults.

macro_rules! params {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Params {
            $(pub $name: i32,)*
        }

        impl Params {
            pub const DEFAULT: Self = Self { $($name: $default,)* };

            /// Each one's name, default, minimum and maximum.
            #[cfg(feature = "tune")]
            pub const RANGES: &[(&str, i32, i32, i32)] = &[$((stringify!($name), $default, $min, $max),)*];

            /// The fields, in the order of [`Self::RANGES`].
            #[cfg(feature = "tune")]
            pub fn fields(&mut self) -> [&mut i32; Self::RANGES.len()] {
                [$(&mut self.$name,)*]
            }
        }
    };
}

params! {
    // Iterative deepening and aspiration windows.
    stride_depth = 3 in 2..=8;
    aspiration_depth = 4 in 2..=8;
    aspiration_width = 12 in 5..=40;
    aspiration_growth_percent = 57 in 20..=120;

    // Threads: the weight of the vote with the lowest score, and how their windows differ.
    vote_base = 20 in 1..=100;
    variation_per_thread = 5 in 0..=15;
    variation_range = 16 in 1..=40;

    // History updates, and the ordering of quiet moves.
    history_bonus_base = 80 in 0..=400;
    history_bonus_per_ply = 177 in 40..=400;
    history_bonus_max = 900 in 300..=2500;
    history_malus_per_ply = 322 in 40..=600;
    history_malus_max = 1141 in 500..=2500;
    history_malus_decay = 2 in 0..=6;
    continuation_sixteenths = 13 in 6..=24;
    feedback_tempo = -3 in -40..=60;
    feedback_per_gain = 13 in 0..=24;
    feedback_max = 530 in 100..=1200;
    feedback_percent = 109 in 0..=150;
    killer_logit = 36 in 0..=60;
    counter_move_bonus = 880 in 0..=8000;
    order_per_logit = 200 in 60..=400;
    history_per_logit = 140 in 40..=320;

    // The ordering of captures.
    capture_per_gain = 14 in 6..=24;
    capture_per_risk = 6 in 0..=16;
    capture_per_rescue = 5 in 0..=10;
    capture_history_sixteenths = 8 in 2..=32;
    capture_allowance = 31 in -100..=100;
    capture_history_per_see = 32 in 8..=120;

    // Lazy evaluation: how far below alpha a guess will do, and what captures and null moves gain.
    lazy_margin = 500 in 100..=900;
    lazy_quiescence_margin = 260 in 100..=600;
    lazy_gain_sixteenths = 20 in 12..=28;
    lazy_null_move = 40 in 0..=100;

    // The weights of the correction history's features.
    correction_pawns = 55 in 0..=200;
    correction_pieces = 90 in 0..=200;
    correction_last_move = 40 in 0..=200;
    correction_last_moves = 65 in 0..=200;
    correction_their_moves = 50 in 0..=200;

    // Pruning a node: reverse futility pruning (RFP), razoring, null move pruning (NMP), ProbCut.
    king_attack_depth = 4 in 1..=6;
    rfp_depth = 8 in 4..=14;
    rfp_base = -15 in -60..=60;
    rfp_per_ply = 74 in 30..=140;
    rfp_improving = 50 in 0..=140;
    rfp_quiet_tt_move = 45 in 0..=120;
    rfp_correction_percent = 43 in 0..=150;
    razoring_depth = 4 in 1..=8;
    razoring_per_ply = 360 in 120..=500;
    limited_razoring_depth = 3 in 2..=5;
    limited_razoring_margin = 700 in 300..=1200;
    nmp_depth = 3 in 2..=6;
    nmp_verification_depth = 14 in 8..=24;
    nmp_base = 4607 in 2048..=6144;
    nmp_per_ply = 315 in 120..=450;
    nmp_surplus = 158 in 80..=400;
    nmp_margin = 55 in 0..=300;
    nmp_margin_per_ply = 18 in 0..=40;
    probcut_depth = 5 in 5..=9;
    probcut_reduction = 4 in 2..=5;
    probcut_margin = 203 in 90..=350;
    fail_high_margin = 120 in 20..=400;

    // Pruning a move: late move pruning (LMP), futility, history, SEE and quiescence.
    lmp_base = 5 in 2..=10;
    lmp_percent = 116 in 50..=180;
    lmp_per_history = 3 in 0..=8;
    pruning_former_pv = 900 in 0..=2000;
    futility_depth = 8 in 2..=14;
    futility_base = 56 in 0..=200;
    futility_per_ply = 63 in 40..=180;
    futility_per_history = 40 in 0..=120;
    quiet_futility_depth = 3 in 1..=6;
    quiet_futility_per_ply = 130 in 60..=260;
    history_pruning_depth = 5 in 1..=10;
    history_pruning_per_ply = 2500 in 600..=5000;
    see_quiet_per_square = 27 in 8..=60;
    see_quiet_per_ply = 12 in 0..=40;
    see_noisy_per_ply = 112 in 40..=200;
    delta_margin = 314 in 100..=600;
    delta_recapture = 1000 in 0..=1500;
    quiescence_moves = 2 in 1..=8;
    quiescence_see = 50 in -50..=120;

    // Internal iterative reduction (IIR) and late move reductions (LMR).
    iir_depth = 4 in 2..=8;
    lmr_base = 1180 in 0..=1800;
    lmr_slope = 230 in 120..=320;
    lmr_per_move = 35 in 0..=80;
    lmr_noisy = 959 in 0..=2400;
    lmr_cut = 1350 in 400..=2800;
    lmr_pv = 690 in 0..=2000;
    lmr_not_improving = 1100 in 0..=1600;
    lmr_check = 961 in 0..=1800;
    lmr_noisy_tt_move = 670 in 0..=1800;
    lmr_refuted_siblings = 843 in 0..=1600;
    lmr_root = 900 in 0..=3000;
    lmr_near_king = 1000 in 0..=2000;
    lmr_per_history = 206 in 60..=400;
    lmr_per_correction = 7 in 0..=24;
    hindsight_reduction = 2 in 1..=5;
    hindsight_margin = 109 in 20..=250;
    deeper_margin = 58 in 10..=120;
    shallower_margin = 8 in 0..=40;

    // What each step of a swing adds to those margins, or takes from a reduction. LMP's is in 128ths.
    rfp_risk = 15 in 0..=60;
    rfp_risk_per_ply = 17 in 0..=40;
    nmp_risk = 18 in 0..=80;
    razoring_promise = 40 in 0..=120;
    futility_promise = 12 in 0..=60;
    quiet_futility_promise = 36 in 0..=60;
    lmp_promise = 26 in 0..=56;
    lmr_promise = 120 in 0..=600;

    // Extensions.
    singular_depth = 5 in 4..=10;
    singular_margin_sixteenths = 19 in 6..=48;
    double_extension_margin = 24 in 0..=60;
    triple_extension_margin = 96 in 30..=220;
    shallow_singular_margin = 30 in 0..=100;
    check_sixteenths = 5 in 0..=16;
    passed_pawn_sixteenths = 4 in 0..=16;
    seventh_rank_sixteenths = 7 in 0..=16;

    // A small TT stores a result without a move only from this depth on.
    small_tt_store_depth = 2 in 0..=4;
}

impl Params {
    /// Where the tiny profile, with its vaguer histories and evaluation and its few nodes, does better
    /// otherwise.
    #[cfg(not(feature = "tune"))]
    pub const TINY: Self = Self {
        aspiration_depth: 2,
        aspiration_width: 26,
        history_bonus_base: 100,
        history_bonus_per_ply: 214,
        history_bonus_max: 1077,
        history_malus_per_ply: 252,
        history_malus_max: 888,
        history_malus_decay: 0,
        continuation_sixteenths: 16,
        feedback_percent: 127,
        order_per_logit: 220,
        history_per_logit: 160,
        capture_allowance: 55,
        lazy_margin: 340,
        lazy_quiescence_margin: 240,
        lazy_gain_sixteenths: 18,
        correction_pieces: 55,
        correction_last_move: 70,
        rfp_depth: 9,
        rfp_base: 0,
        rfp_per_ply: 70,
        rfp_improving: 55,
        rfp_quiet_tt_move: 0,
        rfp_correction_percent: 0,
        nmp_margin: 37,
        lmp_base: 6,
        lmp_percent: 105,
        lmp_per_history: 0,
        pruning_former_pv: 0,
        futility_base: 25,
        futility_per_ply: 66,
        futility_per_history: 100,
        quiet_futility_per_ply: 85,
        see_quiet_per_square: 30,
        see_quiet_per_ply: 0,
        see_noisy_per_ply: 130,
        delta_recapture: 0,
        quiescence_moves: 3,
        quiescence_see: 20,
        lmr_base: 1250,
        lmr_per_move: 0,
        lmr_noisy: 719,
        lmr_cut: 1300,
        lmr_pv: 584,
        lmr_check: 1300,
        lmr_noisy_tt_move: 453,
        lmr_root: 1900,
        lmr_per_history: 181,
        lmr_per_correction: 0,
        hindsight_reduction: 3,
        deeper_margin: 100,
        ..Self::DEFAULT
    };
}
