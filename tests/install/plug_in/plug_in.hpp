// What the shared library offers.
#pragma once

/// Checks a model, and draws it as examples/own_renderer.cpp does. False when anything fails.
bool check_and_draw(const char* file, const char* output);
