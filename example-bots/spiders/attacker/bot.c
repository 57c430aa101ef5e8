// Farms until monsters have grown strong. Then two heroes guard, and the third herds monsters into the other base.
// arena: stack = 2KiB
#include "defence.h"

enum { FIRST_RAID_TURN = 90, GUARDS_RESERVE = 20, PATROL_TURNS = 7 };

static const Spot POSTS[] = {{5600, 2200}, {2800, 5200}, {8000, 4500}};

static Command raid(const View *view, Hero hero, int mana) {
    Base enemy = view->opponent;
    const Monster *shield = NULL, *blow = NULL, *herd = NULL, *prey = NULL;
    for (const Monster *monster = view->monsters.at; monster < view->monsters.at + view->monsters.len; monster++) {
        int range = DISTANCE(*monster, hero), to_go = DISTANCE(*monster, enemy);
        bool is_headed_in = monster->threat_for == Threat_Opponent;
        if (range > SPELL_RANGE || monster->shield) continue;
        if (!is_headed_in) prey = monster;
        if (!is_headed_in && monster->health >= 14) herd = monster;
        if (range <= WIND_RADIUS && to_go < ZONE_RADIUS + 2000) blow = monster;
        // A shield must last until it arrives, and it must outlive one guard's hits.
        if (is_headed_in && to_go < ZONE_RADIUS && monster->health > 2 * to_go / MONSTER_SPEED - 4) shield = monster;
    }
    if (mana >= SPELL_COST + GUARDS_RESERVE) {
        if (shield) return Command_shield(shield->id);
        if (blow) return Command_wind(hero.x + enemy.x - blow->x, hero.y + enemy.y - blow->y);
        if (herd && DISTANCE(hero, enemy) < 9000) return Command_control(herd->id, enemy.x, enemy.y);
    } else if (prey) {
        return chase(prey);
    }
    Spot beat = view->turn / PATROL_TURNS % 2 ? from_base(enemy, 5200, 1500) : from_base(enemy, 1800, 5000);
    return Command_move(beat.x, beat.y);
}

static void turn(const View *view, Command commands[3]) {
    bool is_raiding = view->turn >= FIRST_RAID_TURN;
    int mana = defend(view, POSTS, is_raiding ? 2 : 3, commands);
    if (is_raiding) commands[2] = raid(view, view->heroes.at[2], mana);
}

ARENA_BOT(turn)
