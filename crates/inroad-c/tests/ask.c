/* ask QUESTION FILE [QUESTION FILE ...] prints the JSON of each answer, or null if it is refused. */

#include <stdio.h>
#include <stdlib.h>

#include <inroad.h>

int main(int count, char **arguments) {
    inroad_planner *planner;
    inroad_code code = inroad_planner_new(&planner);
    for (int i = 1; i + 1 < count && (code == INROAD_OK || code == INROAD_INVALID); i += 2) {
        inroad_world *world;
        char *json = NULL;
        code = inroad_world_read(arguments[i + 1], NULL, &world);
        if (code == INROAD_OK) {
            code = inroad_ask(planner, world, arguments[i], NULL, &json);
        }
        puts(json ? json : "null");
        inroad_string_free(json);
        inroad_world_free(world);
    }
    inroad_planner_free(planner);
    return code == INROAD_OK || code == INROAD_INVALID ? EXIT_SUCCESS : EXIT_FAILURE;
}
