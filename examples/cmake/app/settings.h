#pragma once

enum { Step = 2 };
