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
    // Iterative deepening. Shallow scores swing too much for aspiration windows to pay.
    stride_depth = 3 in 2..=8;
    aspiration_depth = 4 in 2..=8;
    aspiration_width = 15 in 5..=40;
    aspiration_growth_percent = 57 in 20..=120;

    // Threads: the weight of the vote with the lowest score, and how their windows differ.
    vote_base = 20 in 1..=100;
    variation_per_thread = 5 in 0..=15;
    variation_range = 16 in 1..=40;

    // History updates, and the ordering of quiet moves.
    history_bonus_per_ply = 177 in 40..=400;
    history_bonus_max = 900 in 300..=2500;
    history_malus_per_ply = 322 in 40..=600;
    history_malus_max = 1141 in 500..=2500;
    feedback_tempo = -3 in -40..=60;
    feedback_per_gain = 13 in 0..=24;
    feedback_max = 530 in 100..=1200;
    feedback_percent = 109 in 0..=150;
    killer_bonus = 1740 in 0..=8000;
    counter_move_bonus = 880 in 0..=8000;
    order_per_logit = 176 in 60..=400;
    history_per_logit = 140 in 40..=320;

    // The ordering of captures.
    capture_per_gain = 14 in 6..=24;
    capture_per_risk = 6 in 0..=16;
    capture_per_rescue = 5 in 0..=10;
    capture_history_sixteenths = 8 in 2..=32;
    capture_allowance = 31 in -100..=100;
    capture_history_per_see = 32 in 8..=120;

    // The weights of the correction histories.
    correction_pawns = 53 in 0..=200;
    correction_pieces = 105 in 0..=200;
    correction_last_moves = 70 in 0..=200;

    // Pruning a node: reverse futility pruning (RFP), razoring, null move pruning (NMP), ProbCut.
    king_attack_depth = 2 in 1..=6;
    rfp_depth = 8 in 4..=14;
    rfp_per_ply = 74 in 30..=140;
    rfp_improving = 50 in 0..=140;
    rfp_correction_percent = 43 in 0..=150;
    razoring_depth = 4 in 1..=8;
    razoring_per_ply = 293 in 120..=500;
    limited_razoring_depth = 3 in 2..=5;
    limited_razoring_margin = 700 in 300..=1200;
    nmp_depth = 3 in 2..=6;
    nmp_verification_depth = 14 in 8..=24;
    nmp_base = 4607 in 2048..=6144;
    nmp_per_ply = 315 in 120..=450;
    nmp_surplus = 158 in 80..=400;
    nmp_margin = 37 in 0..=300;
    nmp_margin_per_ply = 18 in 0..=40;
    probcut_depth = 5 in 5..=9;
    probcut_reduction = 4 in 2..=5;
    probcut_margin = 203 in 90..=350;
    fail_high_margin = 120 in 20..=400;

    // Pruning a move: late move pruning (LMP), futility, history, SEE and quiescence.
    lmp_base = 5 in 2..=10;
    lmp_percent = 113 in 50..=180;
    futility_depth = 8 in 2..=14;
    futility_base = 61 in 0..=200;
    futility_per_ply = 69 in 40..=180;
    futility_per_history = 40 in 0..=120;
    quiet_futility_depth = 3 in 1..=6;
    quiet_futility_per_ply = 130 in 60..=260;
    history_pruning_depth = 5 in 1..=10;
    history_pruning_per_ply = 2141 in 600..=5000;
    see_quiet_per_square = 24 in 8..=60;
    see_noisy_per_ply = 87 in 40..=170;
    delta_margin = 314 in 100..=600;
    quiescence_moves = 3 in 1..=8;
    quiescence_see = -3 in -50..=120;

    // Internal iterative reduction (IIR) and late move reductions (LMR).
    iir_depth = 4 in 2..=8;
    lmr_base = 1089 in 0..=1800;
    lmr_slope = 211 in 120..=320;
    lmr_noisy = 959 in 0..=2400;
    lmr_cut = 1462 in 400..=2800;
    lmr_pv = 735 in 0..=2000;
    lmr_not_improving = 812 in 0..=1600;
    lmr_check = 961 in 0..=1800;
    lmr_noisy_tt_move = 670 in 0..=1800;
    lmr_refuted_siblings = 843 in 0..=1600;
    lmr_root = 1500 in 0..=3000;
    lmr_near_king = 1000 in 0..=2000;
    lmr_per_history = 206 in 60..=400;
    lmr_per_correction = 7 in 0..=24;
    hindsight_margin = 109 in 20..=250;
    deeper_margin = 58 in 10..=120;
    shallower_margin = 8 in 0..=40;

    // Extensions.
    singular_depth = 5 in 4..=10;
    singular_margin_sixteenths = 19 in 6..=48;
    double_extension_margin = 24 in 0..=60;
    triple_extension_margin = 96 in 30..=220;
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
        history_bonus_per_ply: 214,
        history_bonus_max: 1077,
        history_malus_per_ply: 252,
        history_malus_max: 888,
        feedback_percent: 127,
        capture_allowance: 55,
        rfp_depth: 9,
        rfp_per_ply: 70,
        rfp_improving: 60,
        lmp_base: 7,
        quiescence_see: 20,
        lmr_base: 1440,
        lmr_slope: 237,
        lmr_noisy: 719,
        lmr_cut: 1099,
        lmr_pv: 584,
        lmr_not_improving: 1091,
        lmr_noisy_tt_move: 453,
        lmr_per_history: 181,
        singular_margin_sixteenths: 25,
        triple_extension_margin: 130,
        ..Self::DEFAULT
    };
}
