// Buys the deepest discounts, lives on potions and weapons while it waits for more, and leaves while it still can.
// arena: stack = 2KiB
#include "routes.h"

enum { BARGAIN = 65, POCKET_CHANGE = 100, SPARE_MOVES = 6, LAST_CALL = 120, FRESH_PLAN_EVERY = 16 };

static Routes to_exit, to_me, to_goal;
// A copy of the item that it is going for, or of its own tile while it waits.
static Offer goal;
static enum { BUYING, WAITING, LEAVING } errand;

// The moves that it can still make, if a rival's weapon hits it once.
static int stamina(const View *view) {
    int health = view->me.health;
    for (int index = 0; index < view->players.len; index++) {
        if (view->players.at[index].weapons && view->players.at[index].id != view->me.id) health = view->me.health - 50;
    }
    int moves = (health + 9) / 10 * 50 - view->me.moves % 50, rounds = view->rounds - view->round;
    return (moves < rounds ? moves : rounds) - SPARE_MOVES;
}

// Losing a race for an item costs 20 health.
static bool is_contested(const View *view, const Offer *item) {
    int mine = __builtin_abs(item->x - view->me.x) + __builtin_abs(item->y - view->me.y) - view->me.picked;
    for (int index = 0; index < view->players.len; index++) {
        const Player *rival = &view->players.at[index];
        bool is_there = rival->id != view->me.id && rival->x == item->x && rival->y == item->y;
        if (is_there && rival->money >= item->cost && -rival->picked <= mine) return true;
    }
    return false;
}

// How much it wants an item that is so far away. Money is the scarce thing, so discount matters most.
static int appeal(const View *view, const Offer *item, int effort, bool is_picky) {
    // Even a potion that heals nothing makes room on the shelves.
    if (item->kind == Kind_Potion) return (view->me.health <= 60 ? 10000 : 1200) - effort;
    if (item->discount >= BARGAIN) return 1000 + 10 * item->discount + item->price / 20 - 4 * effort;
    return is_picky ? 0 : 200 + 10 * item->discount - effort / 4;
}

static void plan(const View *view, bool has_stalled) {
    int left = stamina(view), home = effort_at(view, to_exit, view->me.x, view->me.y), highest = 0;
    bool is_last_call = left < home + LAST_CALL;
    find_routes(view, to_me, view->me.x, view->me.y);
    errand = left <= home || view->me.money < POCKET_CHANGE ? LEAVING : WAITING;
    goal = (Offer){.x = view->me.x, .y = view->me.y};
    for (int index = 0; errand != LEAVING && index < view->items.len; index++) {
        const Offer *item = &view->items.at[index];
        int effort = effort_at(view, to_me, item->x, item->y);
        bool is_safe = effort + item->picks + effort_at(view, to_exit, item->x, item->y) < left;
        if (!is_safe || item->cost > view->me.money) continue;
        int wanted = appeal(view, item, effort, !has_stalled && !is_last_call);
        if (wanted > highest && !is_contested(view, item)) highest = wanted, goal = *item, errand = BUYING;
    }
    find_routes(view, to_goal, goal.x, goal.y);
}

static Move turn(const View *view) {
    static int stock, last_restock, planned_health;
    const Player *me = &view->me;
    if (view->round == 1) find_routes(view, to_exit, view->exit.x, view->exit.y);
    Move homewards = follow(view, to_exit, Move_Up);

    bool is_last_step = errand == LEAVING && effort_at(view, to_exit, me->x, me->y) <= 2;
    bool has_time = view->round < view->rounds && me->health > 10;
    if (me->weapons && view->players.len > 1 && has_time && (is_last_step || (me->health <= 50 && errand != LEAVING))) {
        return Move_Use;
    }

    bool goal_is_there = false;
    for (int index = 0; index < view->items.len; index++) {
        goal_is_there |= !memcmp(&view->items.at[index], &goal, sizeof goal);
    }
    if (view->items.len > stock) last_restock = view->round;
    bool has_news = view->items.len != stock || me->health != planned_health || view->round % FRESH_PLAN_EVERY == 1;
    bool is_lost = errand == BUYING && (!goal_is_there || is_contested(view, &goal));
    bool is_late = errand != LEAVING && stamina(view) <= effort_at(view, to_exit, me->x, me->y);
    // Shelves that nothing has been added to for so long are full, and only buying makes room.
    if (is_lost || is_late || (has_news && !me->picked)) plan(view, view->round - last_restock > 30);
    stock = view->items.len, planned_health = me->health;

    if (errand == LEAVING) return homewards;
    if (errand == BUYING && me->x == goal.x && me->y == goal.y) return Move_Pick;
    // There is no way to wait, so it steps off its goal and back.
    return follow(view, to_goal, homewards);
}

ARENA_BOT(turn)
