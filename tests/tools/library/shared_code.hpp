// Built as a shared library.
#pragma once

void leaks_if_new_fails();
void leaks_a_stream();
void cleans_up();
