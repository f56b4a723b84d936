#pragma once

struct Store {
  int total;
};

int addToStore(struct Store *store, int amount);
