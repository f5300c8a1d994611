//! The lean evaluation's terms.

use super::super::Pair;
use super::super::listing::{Listed, Role, terms};
use super::weights::TUNED;

// "Piece" in a table's description means knight, bishop, rook, queen; "kind" begins with the pawn.
terms! {
    Plain "Men" {
        /// Each man, by kind.
        Material [1, 5]
        /// Two bishops.
        BishopPair [1, 1]
        /// Each piece times its side's pawns, by piece.
        PieceWithPawns [1, 4]
        /// A right to castle.
        CastlingRight [1, 1]
        /// Having the move.
        Tempo [1, 1]
        /// A pawn's square, from the second rank, with its king on the kingside.
        PawnSquare [6, 8]
        /// A piece's square, on either wing: eight ranks for each piece.
        PieceSquare [32, 4]
        /// The king's square, on either wing.
        KingSquare [8, 4]
        /// The useful squares that a piece attacks, by piece (rows). A queen's count in twos.
        Mobility [4, 12]
        /// A rook on a file without its pawns: with the enemy's, without.
        RookFile [1, 2]
    }
    Plain "Threats" {
        /// Pieces attacked by lesser men or hanging: one or several (columns), without and with
        /// the move.
        Initiative [2, 2]
        /// An attack on an enemy, by the cheapest attacker's kind (rows) and the victim's. Six more
        /// rows follow, for a victim that no pawn defends and that isn't better defended than attacked.
        Threat [12, 5]
        /// An attacked pawn that nothing defends: without and with the move.
        HangingPawn [1, 2]
        /// A piece that a safe pawn push would attack: without and with the move.
        PushThreat [1, 2]
        /// A square that both sides attack, and that the enemy doesn't hold firmly.
        Contested [1, 1]
    }
    Plain "Pawns" {
        /// A pawn with none on the next files.
        Isolated [1, 1]
        /// A pawn behind another.
        Doubled [1, 1]
        /// A pawn that a pawn defends.
        Supported [1, 1]
        /// Two pawns side by side.
        Phalanx [1, 1]
        /// A passed pawn, by rank from the second.
        Passed [1, 6]
        /// Its next square is empty and not attacked, by rank.
        PasserCanAdvance [1, 6]
        /// Its own side attacks that square, by rank.
        PasserEscorted [1, 6]
        /// Each step of its own king from that square, by rank.
        PasserOwnKing [1, 6]
        /// Each step of the enemy king from it, by rank.
        PasserEnemyKing [1, 6]
        /// The king's file: with both sides' pawns, without its own, without the enemy's, without any.
        KingFile [1, 4]
    }
    Danger "King attack" {
        /// The danger to begin with: without a queen, with one.
        DangerBase [1, 2]
        /// A piece that attacks a square beside the king, by piece.
        RingAttacker [1, 4]
        /// An attacked square beside the king: any, and one that only the king defends.
        RingAttack [1, 2]
        /// A pawn of the king's beside it.
        Shelter [1, 1]
        /// A square on the king's wing and in its half: attacked, attacked twice, defended.
        Flank [1, 3]
        /// A safe check, by piece: without and with the move (rows).
        SafeCheck [2, 4]
    }
    Scale "Scaling" {
        /// The leader's pawns, up to five or more.
        ScalePawns [1, 6]
        /// Bishops of opposite colours are the only pieces.
        ScaleOppositeBishops [1, 1]
        /// The leader is at most a minor piece up in pieces: with no pawn, with one.
        ScaleSmallLead [1, 2]
        /// The leader has no pawn, and no more than one minor piece.
        ScaleNoMate [1, 1]
    }
}
