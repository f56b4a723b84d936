#include "storage/store.h"

int addToStore(struct Store *store, int amount) { return store->total += amount; }
