#include "runtime/Runtime.h"

#include "backends/reference/ReferenceFactory.h"
#include "backends/unrolled/UnrolledFactory.h"
#include "runtime/Trace.h"

namespace engine {

void Runtime::add(const Layer &layer) {
  const Descriptor descriptor = layer.describe();
  const Workload fast = UnrolledFactory().create(descriptor);
  workloads.push_back(fast ? fast : ReferenceFactory().create(descriptor));
}

Tensor Runtime::run(Tensor values) const {
  for (const Workload &workload : workloads) {
    traceWidth(values.size());
    values = workload(values);
  }
  return values;
}

} // namespace engine
