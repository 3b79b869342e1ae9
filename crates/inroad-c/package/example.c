/* Prints the status and the cells of a route. It is C99, and also C++.
 *
 *   cc example.c -Iinclude lib/libinroad.a -lpthread -ldl -lm -o example
 */

#include <stdio.h>
#include <stdlib.h>

#include <inroad.h>

enum { MOST_CELLS = 64 };

static void check(inroad_code code) {
    if (code != INROAD_OK) {
        fprintf(stderr, "%s\n", inroad_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    const char *map = "S.#.\n"
                      "..#G\n"
                      "....\n";
    inroad_world *world;
    inroad_query *query;
    inroad_planner *planner;
    inroad_cell cells[MOST_CELLS];
    inroad_route_summary route;

    check(inroad_world_from_text(map, "{\"moves\": \"eight\"}", &world));
    check(inroad_route_query(world, NULL, &query));
    check(inroad_planner_new(&planner));

    /* With no start and no goal, it goes from S to G. */
    check(inroad_route(planner, query, NULL, NULL, cells, MOST_CELLS, &route));
    printf("%s: time %g\n", inroad_status_name(route.status), route.time);
    for (size_t i = 0; i < route.cell_count; i++) {
        printf("(%d, %d)\n", (int)cells[i].x, (int)cells[i].y);
    }

    inroad_planner_free(planner);
    inroad_query_free(query);
    inroad_world_free(world);
    return EXIT_SUCCESS;
}
