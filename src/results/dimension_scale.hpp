#pragma once

#include <string>
#include <vector>

#include "results/hdf5.hpp"

namespace hawser::hdf5 {

// A dataset as the axis of others. netCDF readers want every axis to have one. HDF5's own routine
// rewrites the scale's whole list for each dataset, at a cost that grows as their number squared.
class DimensionScale {
 public:
  DimensionScale(Handle dataset, const std::string& name);

  void attach(hid_t dataset);
  void close();

 private:
  struct Use {
    hobj_ref_t dataset;
    int dimension;
  };

  Handle dataset_;
  hobj_ref_t reference_;
  Handle list_type_;
  std::vector<Use> uses_;
};

}  // namespace hawser::hdf5
