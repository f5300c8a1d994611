//! The one list of terms, which the evaluation, its explanation and the tuner share.

use super::Pair;
use super::listing::{Listed, Role, terms};
use super::weights::TUNED;

// "Piece" in a table's description means knight, bishop, rook, queen; "kind" begins with the pawn.
terms! {
    Plain "Material" {
        /// Each man, by kind.
        Material [1, 5]
        /// Bishops on both colours.
        BishopPair [1, 1]
        /// A second piece of one kind, by piece.
        Twins [1, 4]
        /// Each piece times its side's pawns, by piece. Much of a pawn's middlegame worth is here.
        PieceWithPawns [1, 4]
    }
    Plain "Placement" {
        /// A pawn's square, from the second rank. All placement is mirrored to put its king on the
        /// kingside.
        PawnSquare [6, 8]
        /// A knight's square.
        KnightSquare [8, 8]
        /// A bishop's square.
        BishopSquare [8, 8]
        /// A rook's square, from the edge to the centre of either wing.
        RookSquare [8, 4]
        /// A queen's square, likewise.
        QueenSquare [8, 4]
        /// The king's square, from the e-file.
        KingSquare [8, 4]
    }
    Plain "Tempo" {
        /// Having the move.
        Tempo [1, 1]
    }
    Plain "Mobility" {
        /// A knight, by its useful squares.
        KnightMobility [1, 9]
        /// A bishop, by its useful squares.
        BishopMobility [1, 14]
        /// A rook, by its useful squares.
        RookMobility [1, 15]
        /// A queen, by its useful squares.
        QueenMobility [1, 28]
        /// A man pinned to its king, by kind.
        Pinned [1, 5]
    }
    Plain "Connectivity" {
        /// The importance of the squares that a man attacks or defends, by kind.
        Connectivity [1, 5]
    }
    Plain "Threats" {
        /// An attack on an enemy, by the attacker's kind (rows) and the victim's.
        Threat [6, 5]
        /// The same, when no pawn guards the victim and it isn't better defended than attacked.
        ThreatOnWeak [6, 5]
        /// An attacked enemy that nothing defends: a pawn, a piece.
        Hanging [1, 2]
        /// Pieces attacked by lesser men or hanging: one or several (columns), without and with
        /// the move.
        Initiative [2, 2]
        /// A piece that a safe pawn push would attack: without and with the move.
        PushThreat [1, 2]
        /// A safe pawn push that would attack two pieces, likewise.
        PawnFork [1, 2]
        /// A safe knight move that would attack two pieces that must flee, likewise.
        KnightFork [1, 2]
        /// A pinned piece that a pawn attacks, or that is attacked more than defended.
        PinExploited [1, 1]
        /// A slider behind one piece: theirs before their queen, ours before their queen, ours
        /// before their king; without and with the move (rows).
        Ambush [2, 3]
        /// A safe square from which to attack the queen: for a knight, a bishop, a rook.
        QueenHunt [1, 3]
        /// A square that the enemy attacks but doesn't hold.
        Contested [1, 1]
    }
    Plain "Pawn structure" {
        /// A pawn with none on the next files: opposed, unopposed.
        Isolated [1, 2]
        /// A pawn behind its neighbours that can't safely advance: opposed, unopposed.
        Backward [1, 2]
        /// A pawn behind another on its file.
        Doubled [1, 1]
        /// A group of neighbouring files with pawns.
        Island [1, 1]
        /// A pawn that a pawn defends, from the third rank.
        Chain [1, 5]
        /// A pawn that defends a pawn and has no such defender.
        ChainRoot [1, 1]
        /// A pawn that a pawn defends and that defends none.
        ChainLead [1, 1]
        /// Two pawns side by side, from the second rank.
        Phalanx [1, 6]
        /// A pawn with something in its way: an enemy pawn, anything else.
        Blocked [1, 2]
        /// A pawn that holds back an enemy pawn on the next file, which has no pawn's help.
        Fixing [1, 1]
        /// A pawn that isn't passed and has no enemy pawn ahead on its file.
        Unopposed [1, 1]
    }
    Plain "Space" {
        /// A central square that a pawn attacks.
        CentreControl [1, 1]
        /// A pawn in the enemy's half that a pawn defends or stands beside.
        AdvancedPawn [1, 1]
        /// A central square of the third or fourth rank that no pawn can ever guard.
        WeakSquare [1, 1]
        /// A safe central square behind the pawns, times the side's pieces, in fours.
        Space [1, 1]
    }
    Plain "Passed pawns" {
        /// A passed pawn. This and the next tables go from the second rank.
        Passed [1, 6]
        /// A pawn with the support to force its way through.
        Candidate [1, 6]
        /// A passer that a pawn defends.
        PasserSupported [1, 6]
        /// A passer with a man in front of it.
        PasserBlocked [1, 6]
        /// A passer that can advance safely: without and with the move.
        PasserCanAdvance [2, 6]
        /// A passer whose whole path the enemy neither holds nor attacks.
        PasserFreePath [1, 6]
        /// A passer whose next square is defended.
        PasserEscorted [1, 6]
        /// Each step from its own king to the passer's next square.
        PasserOwnKing [1, 6]
        /// Each step from the enemy king to the passer's next square.
        PasserEnemyKing [1, 6]
        /// A passer's distance from the edge.
        PasserFile [1, 4]
        /// A passer that the enemy king can't catch: when it has pieces, when it has none.
        PasserOutruns [1, 2]
    }
    Plain "Minor pieces" {
        /// A knight or a bishop (rows) that no pawn can drive off: alone, defended by a pawn.
        Outpost [2, 2]
        /// A defended outpost that a knight or a bishop can move to.
        OutpostInReach [1, 2]
        /// A knight or a bishop right behind a pawn.
        BehindPawn [1, 2]
        /// A pawn on its bishop's colour: its side's, its side's and blocked, the enemy's, the
        /// enemy's and on its diagonals.
        BishopPawns [1, 4]
        /// A bishop that sees two central squares through all but pawns.
        LongDiagonal [1, 1]
    }
    Plain "Rooks" {
        /// A rook on a file without pawns.
        RookOpenFile [1, 1]
        /// A rook on a file with only enemy pawns.
        RookHalfOpenFile [1, 1]
        /// A rook on the seventh rank, with pawns to take there or the king behind it.
        RookSeventh [1, 1]
        /// A rook on the eighth rank with the enemy king.
        RookEighth [1, 1]
        /// A rook that another defends.
        RooksConnected [1, 1]
        /// A rook behind a passer: its own, the enemy's.
        RookBehindPasser [1, 2]
    }
    Plain "Development" {
        /// With the queen out, each minor piece that is missing from three developed ones.
        EarlyQueen [1, 1]
        /// Each minor piece at home beyond the enemy's number.
        DevelopmentLag [1, 1]
        /// The king on a wing of its first rank, with no rook shut in.
        Castled [1, 1]
        /// The right to castle: on one wing, on both.
        CastlingRights [1, 2]
        /// No right to castle and not castled: in the middle, shutting in a rook.
        CastlingLost [1, 2]
    }
    Plain "King shelter" {
        /// The nearest own pawn on each of three files, by the file's distance from the edge
        /// (rows) and the pawn's rank; the first column is for a missing pawn.
        Shelter [4, 7]
        /// The nearest enemy pawn, likewise.
        Storm [4, 7]
        /// A storming pawn that a shelter pawn blocks, from the third rank.
        StormBlocked [1, 5]
        /// A doubled shelter pawn.
        ShelterDoubled [1, 1]
        /// The king's own file: without its pawns, without the enemy's, without any.
        KingFile [1, 3]
    }
    Plain "King activity" {
        /// The king, by its safe squares.
        KingMobility [1, 9]
        /// Each step from the king to the nearest pawn.
        KingToPawns [1, 1]
        /// Each step from a piece to its own king, by piece.
        OwnKingDistance [1, 4]
        /// Each step from a piece to the enemy king, by piece.
        EnemyKingDistance [1, 4]
    }
    Danger "King attack" {
        /// Where the danger starts: without a queen, with one.
        DangerBase [1, 2]
        /// A piece that attacks the king's zone, by piece.
        ZoneAttacker [1, 4]
        /// Each square of the zone that it attacks, by piece.
        ZoneAttack [1, 4]
        /// An attacked square of the zone that at most the king or the queen defends.
        ZoneWeak [1, 1]
        /// A safe check, by piece: one, several (rows).
        SafeCheck [2, 4]
        /// A safe check for the side to move, by piece.
        CheckToPlay [1, 4]
        /// A check from a defended square, by piece.
        UnsafeCheck [1, 4]
        /// A square on the king's flank: attacked, attacked twice, defended.
        Flank [1, 3]
        /// A square of the zone that is guarded: by a pawn, a knight, a bishop.
        ZoneGuard [1, 3]
        /// A file at the king without a shelter pawn.
        ShelterGap [1, 1]
        /// A square from which a queen would see the king.
        Exposure [1, 1]
        /// A safe square for the king.
        Flight [1, 1]
        /// A defender that is pinned.
        PinnedDefender [1, 1]
        /// Having the move.
        AttackTempo [1, 1]
    }
    Scale "Scaling" {
        /// The leading side's pawns, if there are fewer than six.
        ScalePawns [1, 6]
        /// Its pawns stand on both wings.
        ScaleBothWings [1, 1]
        /// Each of its passed pawns.
        ScalePassers [1, 1]
        /// Bishops on opposite colours: alone, with other pieces.
        ScaleOppositeBishops [1, 2]
        /// At most a minor piece ahead: with no pawn, with one.
        ScaleSmallLead [1, 2]
        /// Only kings and pawns.
        ScalePawnEnding [1, 1]
        /// A rook each, and at most a pawn ahead.
        ScaleRookEnding [1, 1]
        /// No pawn, and no pieces that can force mate.
        ScaleNoMate [1, 1]
        /// Rook's pawns whose corner the enemy king holds, and no bishop that can drive it out.
        ScaleWrongCorner [1, 1]
        /// King and pawn against king: the defender in front, the attacker on a key square.
        ScaleLonePawn [1, 2]
    }
}
