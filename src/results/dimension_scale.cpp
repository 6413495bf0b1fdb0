#include "results/dimension_scale.hpp"

#include <cstddef>

namespace hawser::hdf5 {
namespace {

hobj_ref_t reference_to(hid_t dataset) {
  hobj_ref_t reference{};
  checked(H5Rcreate(&reference, dataset, ".", H5R_OBJECT, -1));
  return reference;
}

}  // namespace

DimensionScale::DimensionScale(Handle dataset, const std::string& name)
    : dataset_(std::move(dataset)),
      reference_(reference_to(dataset_)),
      list_type_(H5Tvlen_create(H5T_STD_REF_OBJ)) {
  const auto label = [this](const char* key, const std::string& text) {
    write_attribute(dataset_, key, fixed_text_type(text), Handle(H5Screate(H5S_SCALAR)),
                    text.c_str());
  };
  label("CLASS", "DIMENSION_SCALE");
  label("NAME", name);
}

void DimensionScale::attach(hid_t dataset) {
  const hvl_t scales{1, &reference_};
  write_attribute(dataset, "DIMENSION_LIST", list_type_, space_of(1), &scales);
  uses_.emplace_back().dataset = reference_to(dataset);  // zeroed, padding included
}

void DimensionScale::close() {
  if (!uses_.empty()) {
    const Handle type(H5Tcreate(H5T_COMPOUND, sizeof(Use)));
    checked(H5Tinsert(type, "dataset", offsetof(Use, dataset), H5T_STD_REF_OBJ));
    checked(H5Tinsert(type, "dimension", offsetof(Use, dimension), H5T_NATIVE_INT));
    write_attribute(dataset_, "REFERENCE_LIST", type, space_of(uses_.size()), uses_.data());
  }
  dataset_.close();
}

}  // namespace hawser::hdf5
