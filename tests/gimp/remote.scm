; The GIMP side of remote.py.

; Writes one line, (ok VALUE) or (error MESSAGE), for whatever the thunk does.
(define (serve pipe thunk)
  (let ((reply (call/cc (lambda (return)
                          (set! *error-hook* (lambda message (return (list 'error (car message)))))
                          (list 'ok (thunk))))))
    (call-with-output-file pipe (lambda (port) (write reply port) (newline port)))))

; Saves one layer's own pixels, in its own colour space and at up to 16 bits.
(define (save-png drawable path)
  (let* ((image (car (gimp-item-get-image drawable)))
         (precision (car (gimp-image-get-precision image)))
         (copy (car (gimp-image-new-with-precision (car (gimp-drawable-width drawable))
                                                   (car (gimp-drawable-height drawable))
                                                   (car (gimp-image-base-type image))
                                                   precision))))
    (apply gimp-image-set-color-profile copy (gimp-image-get-effective-color-profile image))
    (let ((layer (car (gimp-layer-new-from-drawable drawable copy))))
      (gimp-image-insert-layer copy layer 0 0)
      (if (not (memv precision (list PRECISION-U8-GAMMA PRECISION-U16-GAMMA)))
          (gimp-image-convert-precision copy PRECISION-U16-GAMMA))
      (file-png-save2 RUN-NONINTERACTIVE copy layer path path 0 1 0 0 0 0 0 0 1)
      (gimp-image-delete copy))))

; GIMP cannot delete what a plug-in has stored, but Motley reads this one byte as no settings.
(define (forget-motley-settings)
  (gimp-procedural-db-set-data "motley-last-settings" 1 #(0)))
