#pragma once

#include "scan/fast/DirectiveCache.h"
#include "scan/record/Engine.h"

namespace layerlint {

/// The engine that runs only a unit's directives and skips its code. FastEngine.cpp explains how.
std::unique_ptr<Engine> makeFastEngine(DirectiveCache &directiveCache, HeaderFinder &finder);

} // namespace layerlint
